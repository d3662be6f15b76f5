// The first sections of the restaurant view: what to fix first, strengths and weaknesses.

const MAX_PRIORITY_CARDS = 3;
const MIN_LISTED_EFFECT = 0.15; // the difference from the peers' share, in widths of the score's interval

function createPrioritySection(restaurant, summaryRows) {
  const rows = summaryRows.filter((row) => row.fix !== null && row.fix <= MAX_PRIORITY_CARDS);
  if (!rows.length) return createSection("Fix first", createNote("No specific complaint stands out."));
  const explanation =
    restaurant.rating === null
      ? "The commonest complaints. These reviews have no ratings to weigh them by."
      : "Complaints, by how common they are and how far they go with low ratings. " +
        "That is an association: fixing one need not raise the rating as much.";
  const note = createNote(explanation, " Select any count to read the sentences behind it.");
  const cards = rows.sort((a, b) => a.fix - b.fix).map((row) => createPriorityCard(restaurant, row));
  return createSection("Fix first", note, createElement("ol.cards", cards));
}

function createPriorityCard(restaurant, row) {
  const filter = getSummaryKey(row);
  const complaintButton = createCountButton(row, "negative", filter, formatCount(row.negative, "complaint"));
  return createElement(
    "li.card",
    createElement("h3", `${row.fix}. `, createTopicLink(row.topic_index)),
    createElement("p", complaintButton, ` in ${formatCount(restaurant.reviews, "review")}`),
    row.rating_with !== null && row.rating_without !== null && createRatingGapNote(row),
    createBlockquote(selectExampleQuote(selectQuotes({ ...filter, polarity: "negative" }))),
  );
}

function createRatingGapNote(row) {
  if (row.rating_with >= row.rating_without - 0.1) return createNote("These reviews are rated about as well as the rest");
  const ratingWith = createElement("b", formatRating(row.rating_with));
  const ratingWithout = createElement("b", formatRating(row.rating_without));
  return createNote(ratingWith, " with this complaint, ", ratingWithout, " without");
}

// Prefers a sentence of medium length from a low-rated review in the selected language, as the most informative.
function selectExampleQuote(quotes) {
  const computePenalty = ({ before, term, after, rating, language }) =>
    2 * (rating ?? 0) + Math.abs((before + term + after).length - 80) / 20 + (language === state.language ? 0 : 3);
  return quotes.reduce((best, quote) => (computePenalty(quote) < computePenalty(best) ? quote : best));
}

function createStandingSections(summaryRows) {
  const sections = createColumns(
    createStandingSection("Strengths", "strength", summaryRows),
    createStandingSection("Weaknesses", "weakness", summaryRows),
  );
  return [sections, sections.querySelector(".meter") && createScoreLegend()];
}

// Lists the rows that are flagged with `standing`. If there are none, lists those that are closest to it.
function createStandingSection(title, standing, summaryRows) {
  const isStrength = standing === "strength";
  // Dividing by the interval's width ranks a small, certain difference above a large, uncertain one.
  const computeEffect = (row) => ((isStrength ? 1 : -1) * (row.score - row.others)) / (row.high - row.low);
  const candidates = summaryRows
    .filter((row) => row.others !== null && row.positive + row.negative >= data.min_sample_size)
    .filter((row) => computeEffect(row) >= MIN_LISTED_EFFECT)
    .sort((a, b) => computeEffect(b) - computeEffect(a));
  const comparative = isStrength ? "better" : "worse";
  let rows = candidates.filter((row) => row.standing === standing).slice(0, 5);
  let note = `Clearly ${comparative} than ${data.peer_count ? "at " : ""}${describePeers()}.`;
  if (!rows.length) {
    rows = candidates.filter((row) => (isStrength ? row.positive > row.negative : row.negative > 1)).slice(0, 2);
    note = `No topic is clearly ${comparative} than ${data.peer_count ? "at other restaurants" : "the rest"}.`;
    if (rows.length) note += " These lean that way, which may be chance:";
  }
  return createSection(title, createNote(note), createElement("ul.standings", rows.map(createStandingItem)));
}

function createStandingItem(row) {
  const rank = row.rank !== null && [" · ", createElement("span.nowrap", `ranks ${formatRank(row)}`)];
  const note = createNote(createPolarityCounts(row, getSummaryKey(row)), rank);
  const description = createElement("div", createTopicLink(row.topic_index), createStandingBadge(row), note);
  return createElement("li", description, createScoreMeter(row));
}
