// The "Over time" section of the restaurant view.

function createTimelineSection(restaurantIndex, summaryRows) {
  const periods = selectRows("periods", { restaurant_index: restaurantIndex });
  const topicIndices = summaryRows
    .map((row) => row.topic_index)
    .filter((index) => periods.some((row) => row.topic_index === index));
  if (!topicIndices.length) {
    const hasDates = data.restaurants.first_date.some(isPresent);
    return hasDates && createSection("Over time", createNote("Too few dated reviews to follow any topic."));
  }
  const changes = selectRows("changes", { restaurant_index: restaurantIndex });
  const container = createElement("div");
  const showTopic = (topicIndex) => {
    const topicPeriods = periods.filter((row) => row.topic_index === topicIndex);
    const change = changes.find((row) => row.topic_index === topicIndex);
    replaceContent(container, createPeriodChart(fillPeriodGaps(topicPeriods), change), createPeriodTable(topicPeriods));
  };
  const defaultIndex = changes[0]?.topic_index ?? topicIndices[0];
  const initialIndex = topicIndices.includes(state.chartedTopicIndex) ? state.chartedTopicIndex : defaultIndex;
  const createOption = (index) =>
    createElement("option", { value: index, selected: index === initialIndex }, getTopicName(index));
  const select = createElement("select", topicIndices.map(createOption));
  select.onchange = () => {
    state.chartedTopicIndex = Number(select.value);
    showTopic(state.chartedTopicIndex);
  };
  showTopic(initialIndex);
  const changeList = changes.length
    ? createElement("ul.changes", changes.map((change) => createChangeItem(change, periods)))
    : createNote("No topic has changed by more than chance explains.");
  const topicPicker = createElement("label", "Topic ", select);
  return createSection("Over time", data.has_sentiment && changeList, topicPicker, container);
}

function createChangeItem(change, periods) {
  const start = formatPeriodStart(periods.find((row) => row.period === change.since));
  const createCounts = (side, includesDate, subtitle) =>
    createPolarityCounts(
      { positive: change[`positive_${side}`], negative: change[`negative_${side}`] },
      { ...getSummaryKey(change), date: (date) => date !== null && includesDate(date) },
      subtitle,
    );
  const countsBefore = createCounts("before", (date) => date < change.since, `before ${start}`);
  const countsAfter = createCounts("after", (date) => date >= change.since, `since ${start}`);
  const badge =
    change.change === "better"
      ? createElement("span.badge.strength", "▲ Better")
      : createElement("span.badge.weakness", "▼ Worse");
  const note = createNote("Before: ", countsBefore, ". Since: ", countsAfter, ".");
  return createElement("li", createTopicLink(change.topic_index), badge, ` since ${start}`, note);
}

const getPeriodFilter = (row) => ({ ...getSummaryKey(row), date: (date) => date >= row.period && date <= row.until });

// Inserts zero counts for the periods with no reviews, so that the chart's axis is linear in time.
function fillPeriodGaps(periods) {
  const [first] = periods;
  const monthCount = Math.round((new Date(first.until) - new Date(first.period)) / (30.4 * DAY_MILLISECONDS));
  const [stepMonths, stepDays] = isWeek(first) ? [0, 7] : [monthCount, 0];
  const addPeriod = (start, extraDays = 0) => {
    const date = new Date(start);
    date.setUTCMonth(date.getUTCMonth() + stepMonths, date.getUTCDate() + stepDays + extraDays);
    return date.toISOString().slice(0, 10);
  };
  const filledPeriods = [];
  for (let period = first.period; period <= periods.at(-1).period; period = addPeriod(period)) {
    const emptyRow = { ...first, period, until: addPeriod(period, -1), reviews: 0, positive: 0, negative: 0 };
    filledPeriods.push(periods.find((row) => row.period === period) ?? emptyRow);
  }
  return filledPeriods;
}

// Draws the counts of one topic's `periods`, with a vertical line at `change` if that is defined.
function createPeriodChart(periods, change) {
  const columns = data.has_sentiment ? ["positive", "negative"] : ["reviews"];
  const hatching = { shape: "/", solidity: 0.15, fgcolor: "#fff", bgcolor: getColor("negative") };
  const traces = columns.map((column) => ({
    type: "bar",
    name: POLARITY_LABELS[column] ?? "Reviews",
    x: periods.map(formatPeriod),
    y: periods.map((row) => row[column]),
    marker: { color: getColor(column), pattern: column === "negative" ? hatching : {} },
  }));
  const maxCount = computeAxisMax(traces, (trace) => Math.max(...trace.y));
  const legendPosition = { orientation: "h", x: 1, xanchor: "right", y: 1, yanchor: "bottom" };
  const layout = {
    showlegend: true,
    legend: { ...legendPosition, itemclick: false, itemdoubleclick: false },
    xaxis: { type: "category", showgrid: false },
    yaxis: { title: { text: "Reviews" }, range: [0, 1.15 * maxCount], dtick: maxCount < 6 ? 1 : undefined },
  };
  if (change) {
    const x = periods.findIndex((row) => row.period === change.since) - 0.5;
    const text = `${change.change} from here`;
    layout.shapes = [{ type: "line", x0: x, x1: x, yref: "paper", y0: 0, y1: 1, line: { dash: "dash", width: 2 } }];
    layout.annotations = [{ x, yref: "paper", y: 1, yanchor: "top", text, showarrow: false, bgcolor: "#fff" }];
  }
  const onPointClick = ({ curveNumber, pointIndex }) => {
    const row = periods[pointIndex];
    createCountButton(row, columns[curveNumber], getPeriodFilter(row), "", formatPeriod(row)).click();
  };
  const label = `${getTopicName(periods[0].topic_index)} by period; the table below has the numbers`;
  return createChart({ label, height: 300, traces, layout, onPointClick });
}

const createPeriodTable = (periods) =>
  createElement(
    "details",
    createElement("summary", "The numbers"),
    createTable(periods, ["Period", "name", formatPeriod], ...createCountColumns(getPeriodFilter, formatPeriod)),
  );
