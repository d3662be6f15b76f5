// The comparison view: two to five restaurants side by side.

// Colors from the Okabe-Ito palette, each with a distinct shape.
const MARKERS = [
  { color: "#0072b2", symbol: "circle", glyph: "●" },
  { color: "#d55e00", symbol: "square", glyph: "■" },
  { color: "#009e73", symbol: "diamond", glyph: "◆" },
  { color: "#cc79a7", symbol: "triangle-up", glyph: "▲" },
  { color: "#000000", symbol: "x", glyph: "✖" },
];
const MAX_CHARTED_TOPICS = 8;

function addToComparison(restaurantIndex) {
  const otherIndices = state.comparedIndices.filter((index) => index !== restaurantIndex);
  state.comparedIndices = [...otherIndices, restaurantIndex].slice(-MARKERS.length);
  navigate("compare");
}

function removeFromComparison(restaurantIndex) {
  state.comparedIndices = state.comparedIndices.filter((index) => index !== restaurantIndex);
  navigate("compare");
}

function createComparisonView() {
  const indices = state.comparedIndices;
  const createRemoveButton = (index) => {
    const name = getRestaurantName(index);
    return createButton("plain", () => removeFromComparison(index), { ariaLabel: `Remove ${name}` }, name, " ✕");
  };
  return [
    createElement("h1", "Compare restaurants"),
    createElement("div.chips", indices.map(createRemoveButton)),
    indices.length < Math.min(MARKERS.length, countRestaurants()) && createRestaurantPicker(),
    indices.length < 2 ? createNote("Choose two to five restaurants.") : createComparisonSections(indices),
  ];
}

function createRestaurantPicker() {
  const suggestions = createElement("div.chips");
  const createAddButton = (index) => createButton("link", () => addToComparison(index), `+ ${getRestaurantName(index)}`);
  const showSuggestions = (query) => {
    const matchingIndices = searchRestaurants(query).map((row) => row.restaurant_index);
    const newIndices = matchingIndices.filter((index) => !state.comparedIndices.includes(index));
    suggestions.replaceChildren(...newIndices.slice(0, 5).map(createAddButton));
  };
  const input = createElement("input", {
    type: "search",
    placeholder: "Add a restaurant",
    ariaLabel: "Add a restaurant",
    oninput: () => showSuggestions(input.value),
    onkeydown: (event) => event.key === "Enter" && suggestions.firstChild?.click(),
  });
  showSuggestions("");
  return createElement("div.picker", input, suggestions);
}

function createComparisonSections(restaurantIndices) {
  const summaryRows = selectRows("summary", { restaurant_index: (index) => restaurantIndices.includes(index) });
  const findRow = (restaurantIndex, topicIndex) =>
    summaryRows.find((row) => row.restaurant_index === restaurantIndex && row.topic_index === topicIndex);
  // The logarithm ranks a topic that all restaurants have above one that is frequent at only one of them.
  const computeWeight = (topicIndex) =>
    restaurantIndices.reduce((total, index) => total + Math.log1p(findRow(index, topicIndex)?.reviews ?? 0), 0);
  const topicIndices = [...new Set(summaryRows.map((row) => row.topic_index))];
  topicIndices.sort((a, b) => isMiscellaneous(a) - isMiscellaneous(b) || computeWeight(b) - computeWeight(a));

  const columns = restaurantIndices.map((restaurantIndex, position) => {
    const [{ reviews, rating }] = selectRows("restaurants", { restaurant_index: restaurantIndex });
    const note = createNote(formatCount(reviews, "review"), rating !== null && ` · ${formatRating(rating)}`);
    const renderCell = (topicIndex) => createComparisonCell(findRow(restaurantIndex, topicIndex));
    return [[createSeriesLabel(restaurantIndex, position), note], "compared", renderCell];
  });
  const table = createElement(
    "div.scrollable",
    { tabIndex: 0, role: "region", ariaLabel: "All topics" },
    createTable(topicIndices, ["Topic", "name", createTopicLink], ...columns),
  );
  if (!data.has_sentiment || !topicIndices.length) return createSection("Reviews by topic", createCountingNote(), table);

  const note = createNote(
    "Of 100 guests with an opinion, how many would praise it. ",
    "Where two lines overlap much, the difference may be chance.",
  );
  const labels = restaurantIndices.map((index, position) => createElement("span", createSeriesLabel(index, position)));
  const chart = createScoreChart(restaurantIndices, topicIndices.slice(0, MAX_CHARTED_TOPICS), findRow);
  return [
    createSection("Main topics", note, createElement("div.chips", labels), chart),
    createSection("All topics", createScoreLegend(), table),
  ];
}

function createSeriesLabel(restaurantIndex, position) {
  const { color, glyph } = MARKERS[position];
  const marker = createElement("span", { ariaHidden: "true", style: `color: ${color}` }, `${glyph} `);
  return [marker, createRestaurantLink(restaurantIndex)];
}

function createComparisonCell(row) {
  if (!row) return createElement("span.muted", "–");
  if (!data.has_sentiment) return createCountButton(row, "reviews", getSummaryKey(row));
  return [createScoreMeter(row), createNote(createPolarityCounts(row, getSummaryKey(row))), createStandingBadge(row)];
}

// Draws one horizontal band per topic, with each restaurant's score and interval in it.
function createScoreChart(restaurantIndices, topicIndices, findRow) {
  const series = restaurantIndices.map((restaurantIndex) =>
    topicIndices.map((topicIndex) => findRow(restaurantIndex, topicIndex)).filter((row) => row && row.score !== null),
  );
  const traces = series.map((rows, position) => {
    const { color, symbol } = MARKERS[position];
    const listMargins = (bound) => rows.map((row) => 100 * Math.abs(row[bound] - row.score));
    return {
      mode: "markers",
      x: rows.map((row) => 100 * row.score),
      y: rows.map((row) => topicIndices.indexOf(row.topic_index) + (0.7 * (position + 0.5)) / series.length - 0.35),
      error_x: { array: listMargins("high"), arrayminus: listMargins("low"), color, width: 0 },
      marker: { color, symbol, size: 10 },
      hovertemplate: "%{x:.0f}<extra></extra>",
    };
  });
  const tickvals = [...topicIndices.keys()];
  const ticktext = topicIndices.map((index) => escapePlotlyText(getTopicName(index).replace(/^(.{22}).+/u, "$1…")));
  const bandDefaults = { type: "rect", xref: "paper", x0: 0, x1: 1, layer: "below", line: { width: 0 } };
  const getBandColor = (y) => (y % 2 ? "transparent" : getColor("surface"));
  const layout = {
    xaxis: { range: [0, 101], side: "top", zeroline: false },
    yaxis: { tickvals, ticktext, range: [topicIndices.length - 0.5, -0.5], showgrid: false, zeroline: false },
    shapes: tickvals.map((y) => ({ ...bandDefaults, y0: y - 0.5, y1: y + 0.5, fillcolor: getBandColor(y) })),
  };
  const onPointClick = ({ curveNumber, pointIndex }) => {
    const row = series[curveNumber][pointIndex];
    showEvidence(getSummaryKey(row), row.reviews);
  };
  const height = 60 + topicIndices.length * (14 + 13 * series.length);
  return createChart({ label: "Scores by topic; the table below has the numbers", height, traces, layout, onPointClick });
}
