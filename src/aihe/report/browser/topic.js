// The topic view: one topic's restaurants, languages and terms.

function createTopicView(topicIndex) {
  const filter = { topic_index: topicIndex };
  const [topic] = selectRows("topics", filter);
  return [
    createElement("h1.topic", { lang: state.language }, getTopicName(topicIndex)),
    createNote(
      createCountButton(topic, "reviews", filter, formatCount(topic.reviews, "review")),
      data.has_sentiment && [" · ", createPolarityCounts(topic, filter)],
      topic.topic_id !== null && ` · topic\u00a0${topic.topic_id}`,
    ),
    countRestaurants() > 1 && createRankingSections(topicIndex),
    createLanguageSections(topicIndex),
  ];
}

function createRankingSections(topicIndex) {
  const summaryRows = selectRows("summary", { topic_index: topicIndex, restaurant_index: isRestaurant });
  const renderName = (row) => [createRestaurantLink(row.restaurant_index), createStandingBadge(row)];
  const nameColumn = ["Restaurant", "name", renderName];
  const createRanking = (title, rows, lastColumn) =>
    rows.length > 0 &&
    createSection(title, createTable(rows, nameColumn, ...createCountColumns(getSummaryKey), lastColumn));
  if (!data.has_sentiment) {
    const topRows = summaryRows.sort((a, b) => b.reviews - a.reviews).slice(0, 10);
    return createRanking("Where it is mentioned most", topRows, createBarColumn(topRows));
  }
  const rankedRows = summaryRows.filter((row) => row.rank !== null).sort((a, b) => a.rank - b.rank);
  const isBelowPeers = (row) => row.negative > 0 && row.score < row.others;
  const bestRows = rankedRows.filter((row) => !isBelowPeers(row)).slice(0, 5);
  const lowestRows = rankedRows.filter(isBelowPeers).sort((a, b) => a.high - b.high).slice(0, 5);
  const scoreColumn = ["Score", "graphic", createScoreMeter];
  return [
    createNote(
      `Ranked: ${formatNumber(rankedRows.length)} of ${formatCount(summaryRows.length, "restaurant")}. `,
      `A ranking takes two or more with ${data.min_sample_size} opinions on the topic.`,
      rankedRows.length > 0 &&
        !rankedRows.some((row) => row.standing) &&
        " None of them differs from the rest by more than chance explains.",
    ),
    createRanking("Best restaurants", bestRows, scoreColumn),
    createRanking("Lowest scores", lowestRows, scoreColumn),
    rankedRows.length > 0 && createScoreLegend(),
  ];
}

function createLanguageSections(topicIndex) {
  const languageRows = selectRows("topic_languages", { topic_index: topicIndex });
  const getFilter = ({ topic_index, language }) => ({ topic_index, language });
  const getLanguageName = (row) => formatLanguage(row.language);
  const formatPraiseShare = ({ positive, negative }) =>
    positive + negative >= data.min_sample_size && `${toPercent(positive / (positive + negative))}%`;
  const createTermButton = (row) => {
    const term = createElement("span", { lang: row.language }, row.term);
    const label = [term, " ", createElement("small", formatNumber(row.reviews))];
    return createCountButton(row, "reviews", { ...getFilter(row), lemma: row.lemma }, label, row.term);
  };
  const selectTerms = (row) => selectRows("terms", getFilter(row));
  const createCountTable = (rows) =>
    createTable(
      rows,
      ["Language", "name", getLanguageName],
      ...createCountColumns(getFilter, getLanguageName),
      data.has_sentiment && ["Praise share", "count", formatPraiseShare],
      createBarColumn(languageRows),
    );
  const createTermTable = (rows) =>
    createTable(
      rows,
      ["Language", "name", getLanguageName],
      ["Terms, with their inflections, and reviews", "chips", (row) => selectTerms(row).map(createTermButton)],
    );
  const rowsWithTerms = languageRows.filter((row) => selectTerms(row).length);
  return [
    createSection("By language", createPaginatedList(languageRows, 9, createCountTable)),
    rowsWithTerms.length > 0 && createSection("Guests’ words", createPaginatedList(rowsWithTerms, 9, createTermTable)),
  ];
}
