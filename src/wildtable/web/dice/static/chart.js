// The odds of dice, as a chart and as tables.

import { h } from "/static/js/dom.js";

/** @typedef {Server.ChartSeries & { colour: string }} Series */
/** @typedef {{ bins: Server.Bin[], series: Series[] }} Odds */
/** @typedef {"chances" | "at_least"} Measure */

// The chart's height and margins, in pixels.
const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [260, 44, 12, 10, 26];
const DIGIT_WIDTH = 7.5;

/** @param {number} value */
const formatted = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });

/** @param {Series} series */
const swatch = ({ colour, text }) => h("span.swatch.mono", { style: { "--series": colour } }, text);

/**
 * Round up to 1, 2 or 5 times a power of ten.
 * @param {number} value
 */
function roundUp(value) {
  const scale = 10 ** Math.floor(Math.log10(value));
  return scale * ([1, 2, 5].find((step) => step * scale >= value * 0.999) ?? 10);
}

/**
 * Return the text under a bin. A bin that is wider than the middle one holds a whole tail.
 * @type {(bins: Server.Bin[], index: number) => string | number}
 */
function axisLabel(bins, index) {
  const { low, high } = bins[index];
  const middle = bins[Math.floor(bins.length / 2)];
  if (high - low <= middle.high - middle.low) return low;
  return index ? `≥${low}` : `≤${high}`;
}

/**
 * @param {Odds} odds
 * @param {Measure} measure
 * @param {number} width
 * @param {number | null} picked The index of the bin whose figures are shown. By default it is the likeliest.
 * @param {(index: number) => unknown} pick It is called with the bin under the pointer.
 */
export function chart({ bins, series }, measure, width, picked, pick) {
  const highest = Math.max(...series.flatMap((each) => each[measure]));
  const step = roundUp(highest / 5);
  const ticks = Array.from({ length: Math.ceil(highest / step - 1e-9) + 1 }, (_, index) => index * step);
  const binWidth = (width - LEFT - RIGHT) / bins.length;
  /** @param {number} index */
  const x = (index) => LEFT + (index + 0.5) * binWidth;
  /** @param {number} chance */
  const y = (chance) => HEIGHT - BOTTOM - (chance / ticks[ticks.length - 1]) * (HEIGHT - TOP - BOTTOM);
  const labelEvery = Math.ceil((Math.max(...bins.map(({ low }) => String(low).length)) * DIGIT_WIDTH + 8) / binWidth);
  const barWidth = Math.min(56, (binWidth * 0.86) / series.length);
  const asBars = series.length === 1 || (measure === "chances" && barWidth >= 6);

  /** @type {(chances: number[], order: number) => Child} */
  const bars = (chances, order) =>
    chances.map((chance, index) =>
      h("rect", {
        x: x(index) + (order - series.length / 2) * barWidth,
        y: y(chance),
        width: barWidth,
        height: y(0) - y(chance),
        rx: 2,
      }),
    );

  /** @param {number[]} chances */
  const line = (chances) => [
    h("polyline", { points: chances.map((chance, index) => `${x(index)},${y(chance)}`).join(" ") }),
    chances.map(
      (chance, index) => chance > 0 && h("circle", { cx: x(index), cy: y(chance), r: Math.min(3.5, binWidth / 4) }),
    ),
  ];

  /** @param {PointerEvent} event */
  function pickUnder({ clientX, currentTarget }) {
    const { left } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    pick(Math.max(0, Math.min(bins.length - 1, Math.floor((clientX - left - LEFT) / binWidth))));
  }

  const shown = picked ?? series[0].chances.indexOf(Math.max(...series[0].chances));
  return [
    h(
      "svg.chart",
      {
        viewBox: `0 0 ${width} ${HEIGHT}`,
        role: "img",
        "aria-label": "A chart of the chances in the table below",
        onpointermove: pickUnder,
        onpointerdown: pickUnder,
      },
      h("rect.picked", { x: x(shown) - binWidth / 2, y: TOP, width: binWidth, height: y(0) - TOP }),
      ticks.map((tick) =>
        h(
          "g",
          h("line", { x1: LEFT, x2: width - RIGHT, y1: y(tick), y2: y(tick) }),
          h("text", { x: LEFT - 6, y: y(tick) + 4, "text-anchor": "end" }, `${formatted(tick * 100)}%`),
        ),
      ),
      series.map((each, order) =>
        h(
          "g.series",
          { style: { "--series": each.colour } },
          asBars ? bars(each[measure], order) : line(each[measure]),
        ),
      ),
      bins.map(
        (_, index) =>
          index % labelEvery === 0 &&
          h("text", { x: x(index), y: HEIGHT - 8, "text-anchor": "middle" }, axisLabel(bins, index)),
      ),
    ),
    readout(bins[shown], series, shown),
  ];
}

/** @type {(bin: Server.Bin, series: Series[], index: number) => VirtualElement} */
const readout = (bin, series, index) =>
  h(
    ".well.readout.small",
    series.map((each) =>
      h(
        ".row.spread",
        swatch(each),
        h(
          "span",
          `${bin.label}: `,
          h("strong", each.percents.chances[index]),
          ` · at least ${bin.low}: `,
          h("strong", each.percents.at_least[index]),
        ),
      ),
    ),
  );

/** @type {(headings: Child[], rows: Child[][]) => VirtualElement} */
const table = (headings, rows) =>
  h(
    ".scroll",
    h(
      "table.small",
      h(
        "thead",
        h(
          "tr",
          headings.map((heading, column) => h("th", { class: column > 0 && "number" }, heading)),
        ),
      ),
      h(
        "tbody",
        rows.map((cells) =>
          h(
            "tr",
            cells.map((cell, column) => h(column ? "td.number" : "th", cell)),
          ),
        ),
      ),
    ),
  );

/** @param {Odds} odds */
export const summaryTable = ({ series }) =>
  table(
    ["Dice", "Mean", "Spread", "Median", "Range"],
    series.map((each) => [
      swatch(each),
      formatted(each.mean),
      `±${formatted(each.spread)}`,
      formatted(each.median),
      `${formatted(each.lowest)} to ${formatted(each.highest)}`,
    ]),
  );

/** @param {Odds[]} pages */
export const chanceTable = (pages) =>
  table(
    ["Total", ...pages[0].series.flatMap((each) => [swatch(each), "At least"])],
    pages.flatMap(({ bins, series }) =>
      bins.map(({ label }, index) => [
        label,
        ...series.flatMap(({ percents }) => [percents.chances[index], percents.at_least[index]]),
      ]),
    ),
  );
