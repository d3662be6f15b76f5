// Startup and routing. A route is [view name] or [view name, index], and the URL hash mirrors it: #restaurant/3.

const VIEWS = {
  overview: createOverviewView,
  restaurants: createRestaurantListView,
  restaurant: createRestaurantView,
  topic: createTopicView,
  compare: createComparisonView,
};
// In a srcdoc frame, as on Kubeflow's dashboard, a hash would be resolved against the parent page's URL.
const CAN_USE_HISTORY = location.protocol !== "about:";
let currentRoute;

async function startApp() {
  data = JSON.parse(await decompressElement("data"));
  setUpSearch(document.getElementById("search"));
  setUpLanguagePicker(document.getElementById("language"));
  document.querySelector("header").hidden = false;
  addEventListener("popstate", () => enterRoute(parseRouteFromHash()));
  renderRoute(parseRouteFromHash());
}

// Returns the route in the URL hash, or the default route if that is invalid.
function parseRouteFromHash() {
  const [view, indexText] = location.hash.slice(1).split("/");
  const restaurantIndices = data.restaurants.restaurant_index;
  if (Object.hasOwn(VIEWS, view)) {
    const validIndices = { restaurant: restaurantIndices.filter(isRestaurant), topic: data.topics.topic_index }[view];
    if (!validIndices) return [view];
    if (validIndices.includes(Number(indexText))) return [view, Number(indexText)];
  }
  return countRestaurants() === 1 ? ["restaurant", restaurantIndices[0]] : ["overview"];
}

function pushHistory(route) {
  const hash = route.join("/");
  if (CAN_USE_HISTORY && hash !== currentRoute.join("/")) history.pushState(null, "", `#${hash}`);
}

function navigate(...route) {
  pushHistory(route);
  enterRoute(route);
}

// Renders `route` after resetting the dialog, the search and the chart selection.
function enterRoute(route) {
  document.querySelector("dialog").close();
  state.chartedTopicIndex = null;
  if (route[0] !== "restaurants") document.getElementById("search").value = state.query = "";
  renderRoute(route);
  scrollTo(0, 0);
  document.querySelector("h1").focus({ preventScroll: true });
}

function renderRoute(route) {
  currentRoute = route;
  const [view, index] = route;
  const routeByTab =
    countRestaurants() === 1
      ? { Restaurant: ["restaurant", data.restaurants.restaurant_index[0]], Overview: ["overview"] }
      : { Overview: ["overview"], Restaurants: ["restaurants"], Compare: ["compare"] };
  const createTab = ([title, tabRoute]) =>
    createButton("tab", () => navigate(...tabRoute), { ariaCurrent: tabRoute[0] === view ? "page" : null }, title);
  document.querySelector("nav").replaceChildren(...Object.entries(routeByTab).map(createTab));
  replaceContent(document.querySelector("main"), VIEWS[view](index));
  const heading = document.querySelector("h1");
  heading.tabIndex = -1;
  document.title = heading.textContent;
}

function setUpSearch(input) {
  input.hidden = countRestaurants() === 1;
  input.oninput = () => {
    state.query = input.value.trim();
    pushHistory(["restaurants"]);
    renderRoute(["restaurants"]);
  };
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || !state.query) return;
    const [bestMatch] = searchRestaurants(state.query);
    if (bestMatch) navigate("restaurant", bestMatch.restaurant_index);
  };
}

function setUpLanguagePicker(select) {
  const codes = listTopicNameLanguages();
  const options = codes.map((code) => createElement("option", { value: code }, formatLanguage(code)));
  select.append(...options.sort((a, b) => a.text.localeCompare(b.text)));
  select.value = state.language = codes[0] ?? "";
  document.getElementById("language-picker").hidden = codes.length < 2;
  select.onchange = () => {
    state.language = select.value;
    renderRoute(currentRoute);
  };
}
