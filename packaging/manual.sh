#!/bin/sh
# Usage: manual.sh GRIDCHECK OUTPUT.gz
# Writes the man page from the commands' own --help, so that the two cannot differ.
set -eu
gridcheck=$1 output=$2
here=$(dirname "$0")
export LC_ALL=C ARGP_HELP_FMT=rmargin=4000 # a paragraph on one line

commands=$("$gridcheck" --help | sed -n '/^Example/q; s/^  \([a-z]\+\( [a-z]\+\)\?\)  .*/\1/p')
help=$(printf '%s\n' "$commands" | sed 's/$/ --help/' | xargs -L 1 "$gridcheck")
version=$("$gridcheck" --version)
page=$(
  printf '.TH GRIDCHECK 1 "" "%s" "User Commands"\n' "$version"
  sed '/^\.SH COMMANDS/q' "$here/gridcheck.1.in"
  printf '%s\n' "$help" | awk -f "$here/help_to_roff.awk"
  sed '1,/^\.SH COMMANDS/d' "$here/gridcheck.1.in"
)
printf '%s\n' "$page" | gzip -9n >"$output"
