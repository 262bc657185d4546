// The page of `gridcheck report --html`.

const { database, written, totals, notes, groups, campaigns } = pageDocument();

const tile = (number, noun, status = "") => html("div", { class: `card tile ${status}` },
  html("b", {}, withCommas(number)), muted(`${status} ${noun}${number === 1 ? "" : "s"}`));

showPage("Regression database", `${database} · ${minuteOf(written)} UTC`,
  html("div", { class: "tiles" },
    Object.keys(STATUSES).map((status) => tile(totals.by_status[status], "group", status)),
    tile(totals.findings, "finding"), tile(totals.cases, "case"), tile(totals.campaigns, "campaign")),
  notes.map((note) => html("p", { class: "note" }, note)),
  html("h2", {}, "Findings by cause"), findingsSection(groups),
  html("h2", {}, "Campaigns"), campaignsSection(campaigns, totals.campaigns));
