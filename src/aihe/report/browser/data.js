// Access to the embedded data. page.py concatenates all scripts into one module, so they share one scope.

let data; // The result of build_page_data in page_data.py. A table is an object with one array per column.
const state = { language: "", query: "", comparedIndices: [], chartedTopicIndex: null };

// Returns the text of the gzipped, base64-encoded script element with the ID `elementId`.
async function decompressElement(elementId) {
  const binary = atob(document.getElementById(elementId).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

// Returns the rows of `tableName` that match `filter`, which maps column names to values or predicates.
function selectRows(tableName, filter = {}) {
  const columns = Object.entries(data[tableName]);
  let indices = [...columns[0][1].keys()];
  for (const [column, condition] of Object.entries(filter)) {
    const values = data[tableName][column];
    const isMatch = typeof condition === "function" ? condition : (value) => value === condition;
    indices = indices.filter((index) => isMatch(values[index]));
  }
  return indices.map((index) => Object.fromEntries(columns.map(([column, values]) => [column, values[index]])));
}

const isPresent = (value) => value !== null;
const sumColumn = (rows, column) => rows.reduce((total, row) => total + row[column], 0);
// The maximum of `getValue` over `items`, and at least 1.
const computeAxisMax = (items, getValue) => items.reduce((max, item) => Math.max(max, getValue(item)), 1);
const getSummaryKey = ({ restaurant_index, topic_index }) => ({ restaurant_index, topic_index });
const isMiscellaneous = (topicIndex) => data.miscellaneous_indices.includes(topicIndex);
const isRestaurant = (restaurantIndex) => restaurantIndex !== data.unnamed_index;
const countRestaurants = () => data.restaurants.restaurant_index.length - (isPresent(data.unnamed_index) ? 1 : 0);

function getRestaurantName(restaurantIndex) {
  const { restaurant_index: indices, restaurant: names, restaurant_id: ids } = data.restaurants;
  const position = indices.indexOf(restaurantIndex);
  const name = names[position];
  if (name === null) return ids[position] ?? (isRestaurant(restaurantIndex) ? "All reviews" : "No restaurant named");
  // The table is sorted by name, so the branches of a chain are adjacent.
  return name === names[position - 1] || name === names[position + 1] ? `${name} (${ids[position]})` : name;
}

const getDefaultTopicName = (topicIndex) => data.topics.topic[data.topics.topic_index.indexOf(topicIndex)];
const getTopicName = (topicIndex) => data.topic_names[topicIndex][state.language] ?? getDefaultTopicName(topicIndex);

// Returns the languages that have names for at least half of the topics. The language of the default names is first.
function listTopicNameLanguages() {
  const names = data.topic_names;
  const indices = data.topics.topic_index.filter((index) => Object.keys(names[index]).length);
  const countNames = (code) => indices.filter((index) => code in names[index]).length;
  const countDefaults = (code) => indices.filter((index) => names[index][code] === getDefaultTopicName(index)).length;
  const codes = new Set(indices.flatMap((index) => Object.keys(names[index])));
  return [...codes]
    .filter((code) => 2 * countNames(code) >= indices.length)
    .sort((a, b) => countDefaults(b) - countDefaults(a));
}
