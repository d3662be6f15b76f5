// Formatting of numbers, languages and dates.

const DAY_MILLISECONDS = 24 * 3600 * 1000;
const LANGUAGE_NAMES = new Intl.DisplayNames("en", { type: "language" });
const DAY_FORMAT = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });
const MONTH_FORMAT = new Intl.DateTimeFormat("en-GB", { month: "short", year: "numeric", timeZone: "UTC" });

const pluralize = (count, noun) => (count === 1 ? noun : `${noun}s`);
const toPercent = (share) => Math.round(100 * share);
const formatNumber = (value) => value.toLocaleString("en");
const formatCount = (count, noun) => `${formatNumber(count)} ${pluralize(count, noun)}`;
const formatRating = (rating) => `${rating.toFixed(1)}\u00a0★`;
const formatLanguage = (code) => (code === "und" ? "Unknown" : LANGUAGE_NAMES.of(code));
const formatDay = (date) => DAY_FORMAT.format(new Date(date));
const formatMonthRange = (first, last) => MONTH_FORMAT.formatRange(new Date(first), new Date(last));

const isWeek = ({ period, until }) => new Date(until) - new Date(period) < 7 * DAY_MILLISECONDS;
const formatPeriodStart = (row) => (isWeek(row) ? DAY_FORMAT : MONTH_FORMAT).format(new Date(row.period));

function formatPeriod(row) {
  if (isWeek(row)) return `Week of ${formatDay(row.period)}`;
  if (!row.period.endsWith("-01-01") || !row.until.endsWith("-12-31")) return formatMonthRange(row.period, row.until);
  const [firstYear, lastYear] = [row.period.slice(0, 4), row.until.slice(0, 4)];
  return firstYear === lastYear ? firstYear : `${firstYear}–${lastYear}`;
}
