// Clickable counts that open their quotes, and the bars, score meters and badges shown with them.

const POLARITY_LABELS = { positive: "Praise", negative: "Complaints", neutral: "Neutral" };
const STANDING_LABELS = { strength: "▲ Strength", weakness: "▼ Weakness" };

// Shows the count `row[column]` as `label`. `filter` selects the quotes of `row`, and `subtitle` names them.
function createCountButton(row, column, filter, label = formatNumber(row[column]), subtitle = "") {
  if (!row[column]) return createElement("span.muted", label);
  const quoteFilter = column in POLARITY_LABELS ? { ...filter, polarity: column } : filter;
  const onclick = () => showEvidence(quoteFilter, row[column], subtitle);
  return createButton(`count-button.${column}`, onclick, { title: "Read what guests wrote" }, label);
}

const createPolarityCounts = (row, filter, subtitle) => [
  createCountButton(row, "positive", filter, `${formatNumber(row.positive)} praise`, subtitle),
  " · ",
  createCountButton(row, "negative", filter, formatCount(row.negative, "complaint"), subtitle),
];

// Returns the count columns for createTable. `getFilter` and `getSubtitle` map a row to createCountButton's arguments.
function createCountColumns(getFilter, getSubtitle = () => "") {
  const renderCount = (column) => (row) => createCountButton(row, column, getFilter(row), undefined, getSubtitle(row));
  if (!data.has_sentiment) return [["Reviews", "count", renderCount("reviews")]];
  return [
    ["Reviews", "count.wide", renderCount("reviews")],
    ["Praise", "count", renderCount("positive")],
    ["Complaints", "count", renderCount("negative")],
  ];
}

// `start` and `end` are fractions of the parent's width.
const createSegment = (className, start, end) =>
  createElement(`i.${className}`, { style: `left: ${100 * start}%; width: ${100 * (end - start)}%` });

// Returns a column of stacked bars (praise, neutral, complaints), with one scale for all `rows`.
function createBarColumn(rows) {
  const columns = data.has_sentiment ? ["positive", "neutral", "negative"] : ["reviews"];
  const maxTotal = computeAxisMax(rows, (row) => columns.reduce((total, column) => total + row[column], 0));
  const createBar = (row) => {
    let end = 0;
    const segments = columns.map((column) => {
      const start = end;
      end += row[column] / maxTotal;
      return createSegment(column, start, end);
    });
    return createElement("div.bar", { ariaHidden: "true" }, segments);
  };
  const createLegendEntry = (column) => [
    createElement(`span.${column}`, "■\u00a0"),
    `${POLARITY_LABELS[column].toLowerCase()} `,
  ];
  return [data.has_sentiment && createElement("span.wide", columns.map(createLegendEntry)), "graphic", createBar];
}

const describePeers = () => (data.peer_count ? "other restaurants" : "its other topics");

// Draws the score of a summary row as a dot on its interval, and the peers' share as a tick.
function createScoreMeter(row) {
  if (row.score === null) return "";
  const hasPeers = row.others !== null;
  const peerLabel = hasPeers ? `; ${describePeers()} ${toPercent(row.others)}` : "";
  const label = `Score ${toPercent(row.score)}, likely ${toPercent(row.low)} to ${toPercent(row.high)}${peerLabel}`;
  return createElement(
    `div.meter.${row.standing ?? "unflagged"}`,
    { role: "img", ariaLabel: label, title: label },
    createElement("b", toPercent(row.score)),
    createElement(
      "div",
      createSegment("interval", row.low, row.high),
      hasPeers && createSegment("peers", row.others, row.others),
      createSegment("dot", row.score, row.score),
    ),
  );
}

const createScoreLegend = () =>
  createNote(
    "Score: of 100 guests with an opinion, how many would praise it. The dot is the estimate, the band its likely ",
    `range, and the upright line ${describePeers()}. With few reviews the dot stays near the line.`,
    data.peer_count > 0 && " Ranks go by the low end of the band, so that a few reviews do not outrank many.",
  );

const createCountingNote = () =>
  createNote(
    data.has_sentiment
      ? "Select any count to read the sentences behind it. " +
          "A review counts once per topic, and may both praise and complain."
      : "This model does not tell praise from complaints, so the report shows only how often things are mentioned. " +
          "Select any count to read the sentences.",
  );

const formatRank = (row) => (row.rank === null ? "" : `${formatNumber(row.rank)} of ${formatNumber(row.ranked)}`);
const createStandingBadge = (row) =>
  row.standing && createElement(`span.badge.${row.standing}`, STANDING_LABELS[row.standing]);
