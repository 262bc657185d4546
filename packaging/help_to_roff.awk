# Turns the --help of several commands, with no wrapped lines, into subsections of a man page.

function roff(text) {
  gsub(/\\/, "&e", text)
  gsub(/-/, "\\\\-", text)
  gsub(/'/, "\\\\(aq", text)
  return "\\&" text
}

function end_example() {
  if (in_example) print ".EE\n.RE"
  in_example = 0
}

/^Usage: / {
  end_example()
  name = $0
  sub(/^Usage: gridcheck /, "", name)
  sub(/ \[OPTION.*/, "", name)
  print ".SS " name "\n.B " roff(substr($0, 8))
  paragraph = 1
  next
}
/^  or:  / { print ".br\n.B " roff(substr($0, 8)); next }
/^Examples?:$/ { print ".PP\n" $0 "\n.RS\n.EX"; in_example = 1; next }
in_example { sub(/^  /, ""); print roff($0); next }
/^ +(-\?, --help|--usage|--json|--db=FILE) / { next } # the page gives these once
/^      --/ {
  print ".TP\n.B " roff($1)
  sub(/^ *[^ ]+ */, "")
  print roff($0)
  next
}
/^ *$/ { paragraph = 1; next }
{
  if (paragraph) print ".PP"
  paragraph = 0
  sub(/^ +/, "")
  print roff($0)
}
END { end_example() }
