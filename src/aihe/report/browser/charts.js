// Plotly charts. Plotly is decompressed when the first one is drawn. Each chart has a table with the same numbers.

let plotlyPromise;

const getColor = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
// Plotly interprets tags and entities in labels.
const escapePlotlyText = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

// Returns a container of `height` pixels, in which `traces` are drawn once Plotly has loaded.
function createChart({ label, height, traces, layout, onPointClick }) {
  const container = createElement("div.chart", { role: "img", ariaLabel: label, style: `height: ${height}px` });
  plotlyPromise ??= decompressElement("plotly").then((source) => document.head.append(createElement("script", source)));
  plotlyPromise.then(async () => {
    if (!container.isConnected) return;
    const axisDefaults = { automargin: true, fixedrange: true, gridcolor: getColor("line") };
    const fullLayout = {
      font: { family: getComputedStyle(container).fontFamily, size: 13, color: getColor("text") },
      margin: { l: 8, r: 8, t: 28, b: 8 },
      showlegend: false,
      dragmode: false,
      ...layout,
      xaxis: { ...axisDefaults, ...layout.xaxis },
      yaxis: { ...axisDefaults, ...layout.yaxis },
    };
    await Plotly.newPlot(container, traces, fullLayout, { displayModeBar: false, responsive: true });
    container.on("plotly_click", ({ points: [point] }) => onPointClick(point));
  });
  return container;
}

// Replaces the children of `container`. Its charts are purged first, or their window listeners would leak.
function replaceContent(container, ...children) {
  for (const chart of container.querySelectorAll(".js-plotly-plot")) Plotly.purge(chart);
  container.replaceChildren(createElement("div", children));
}
