// The overview: totals, topics, skipped rows and the model's scores.

const MIN_RELIABLE_TERM_COUNT = 30;
const MAX_LISTED_LANGUAGES = 10;

function createOverviewView() {
  const topics = selectRows("topics");
  const languages = selectRows("languages");
  const rejects = selectRows("rejects");
  const [unnamedGroup] = selectRows("restaurants", { restaurant_index: data.unnamed_index });
  const languageLabels = languages.map((row) => `${formatLanguage(row.language)} ${formatNumber(row.count)}`);
  const omittedLabels = languageLabels.splice(MAX_LISTED_LANGUAGES);
  const createTile = (count, noun) =>
    createElement("div.tile", createElement("b", formatNumber(count)), pluralize(count, noun));
  return [
    createElement("h1", "What guests say"),
    createElement(
      "div.tiles",
      createTile(sumColumn(languages, "count"), "review"),
      createTile(countRestaurants(), "restaurant"),
      createTile(languages.filter((row) => row.language !== "und").length, "language"),
      createTile(data.opinion_count, "opinion"),
      data.skipped_row_count > 0 && createTile(data.skipped_row_count, "skipped row"),
    ),
    createNote(languageLabels.join(" · "), omittedLabels.length > 0 && ` · ${omittedLabels.length} more`),
    unnamedGroup &&
      createNote(
        `No restaurant is named in ${formatCount(unnamedGroup.reviews, "review")}, `,
        "counted here and on the topics’ pages only.",
      ),
    createSection("Topics", topics.length ? createTopicTable(topics) : createNoOpinionsMessage()),
    rejects.length > 0 && createSection("What was skipped", createRejectTable(rejects)),
    createSection("The model, and how accurate it is", createModelDescription()),
  ];
}

const createNoOpinionsMessage = () => createElement("p", "No opinions were found in these reviews.");

function createTopicTable(topics) {
  const formatTopTerms = ({ topic_index }) => {
    const allTerms = selectRows("terms", { topic_index });
    const localTerms = allTerms.filter((row) => row.language === state.language);
    const terms = (localTerms.length ? localTerms : allTerms).sort((a, b) => b.reviews - a.reviews);
    return [...new Set(terms.map((row) => row.term))].slice(0, 3).join(", ");
  };
  return [
    createCountingNote(),
    createTable(
      topics,
      ["Topic", "name", (row) => createTopicLink(row.topic_index)],
      ...createCountColumns(({ topic_index }) => ({ topic_index })),
      createBarColumn(topics),
      ["Guests’ words", "terms.wide", formatTopTerms],
    ),
    data.hidden_topic_count > 0 && createNote(`${formatCount(data.hidden_topic_count, "topic")} hidden by topics.toml.`),
  ];
}

const createRejectTable = (rejects) => [
  createTable(
    rejects,
    ["Reason", "text", (row) => [row.reason, row.language && `: ${formatLanguage(row.language)}`]],
    ["Rows", "count", (row) => formatNumber(row.count)],
  ),
  createNote("rejects.parquet lists each one."),
];

function createModelDescription() {
  const { fingerprint, settings, trained_on, scored_on, scores } = data.model;
  const settingLabels = Object.entries(settings).map((setting) => setting.join(" "));
  const scoreRows = Object.entries(scores).map(([language, metrics]) => ({ language, ...metrics }));
  const unscoredLanguages = selectRows("languages", { language: (code) => !(code in scores) && code !== "und" });
  const renderScore = (metric) => (row) =>
    row[metric] !== null &&
    createElement(row.gold_terms < MIN_RELIABLE_TERM_COUNT ? "span.muted" : "b", `${toPercent(row[metric])}%`);
  return [
    createElement(
      "p",
      `Model ${fingerprint}`,
      settingLabels.length > 0 && ` (${settingLabels.join(", ")})`,
      ` was trained on ${trained_on}. It was scored on ${scored_on}.`,
    ),
    createTable(
      scoreRows.sort((a, b) => b.gold_terms - a.gold_terms),
      ["Language", "name", (row) => formatLanguage(row.language)],
      ["Terms tested", "count", (row) => formatNumber(row.gold_terms)],
      ["Terms right (F1)", "count", renderScore("term_f1")],
      data.has_sentiment && ["Sentiment right", "count", renderScore("polarity_accuracy")],
    ),
    createNote(
      "A term is the exact words that an opinion is about. ",
      `Grey figures rest on under ${MIN_RELIABLE_TERM_COUNT} terms, and say little.`,
      unscoredLanguages.length > 0 &&
        ` Nothing was measured for the languages of ${formatCount(sumColumn(unscoredLanguages, "count"), "review")}.`,
    ),
  ];
}
