// The restaurant view. advice.js and timeline.js build its larger sections.

function createRestaurantView(restaurantIndex) {
  const [restaurant] = selectRows("restaurants", { restaurant_index: restaurantIndex });
  const summaryRows = selectRows("summary", { restaurant_index: restaurantIndex });
  summaryRows.sort((a, b) => isMiscellaneous(a.topic_index) - isMiscellaneous(b.topic_index));
  const details = [
    formatCount(restaurant.reviews, "review"),
    restaurant.rating !== null && `${formatRating(restaurant.rating)} on average`,
    restaurant.first_date && formatMonthRange(restaurant.first_date, restaurant.last_date),
  ];
  const title = createElement("h1", getRestaurantName(restaurantIndex));
  const heading = createElement(
    "div.heading",
    createElement("div", title, createNote(details.filter(Boolean).join(" · "))),
    countRestaurants() > 1 && createButton("plain", () => addToComparison(restaurantIndex), "Compare with others"),
  );
  if (!summaryRows.length) return [heading, createNoOpinionsMessage()];
  const specificRows = summaryRows.filter((row) => !isMiscellaneous(row.topic_index));
  const summaryNotes = data.has_sentiment && [createCountingNote(), createScoreLegend()];
  return [
    heading,
    data.has_sentiment
      ? [createPrioritySection(restaurant, summaryRows), createStandingSections(specificRows)]
      : createCountingNote(),
    createDishSections(restaurantIndex),
    createTimelineSection(restaurantIndex, summaryRows),
    createSection("All topics", summaryNotes, createSummaryTable(summaryRows)),
  ];
}

function createDishSections(restaurantIndex) {
  const getDishName = (row) => row.dish;
  const countColumns = createCountColumns(({ restaurant_index, lemma }) => ({ restaurant_index, lemma }), getDishName);
  if (data.has_sentiment) countColumns.shift(); // Only praise and complaints are shown, not the total.
  const createDishSection = (title, verdict) => {
    const dishes = selectRows("dishes", { restaurant_index: restaurantIndex, verdict });
    if (!dishes.length) return createSection(title, createNote("None in more than one review."));
    return createSection(title, createTable(dishes, ["Dish or drink", "name", getDishName], ...countColumns));
  };
  if (!data.has_sentiment) return createDishSection("Dishes most mentioned", "mentioned");
  return createColumns(
    createDishSection("Dishes most praised", "praised"),
    createDishSection("Dishes most criticised", "criticised"),
  );
}

const createSummaryTable = (summaryRows) =>
  createTable(
    summaryRows,
    ["Topic", "name", (row) => [createTopicLink(row.topic_index), createStandingBadge(row)]],
    ...createCountColumns(getSummaryKey),
    data.has_sentiment ? ["Score", "graphic", createScoreMeter] : createBarColumn(summaryRows),
    summaryRows.some((row) => row.rank !== null) && ["Rank", "count.wide", formatRank],
  );
