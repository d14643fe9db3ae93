// Odds as a chart and as tables. Each series has a `colour`.

import { h } from "/static/js/dom.js";

const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [260, 44, 12, 10, 26];
const LETTER = 7.5; // the width of a digit under the axis

const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });
const swatch = ({ colour, text }) => h("span.swatch.mono", { style: { "--series": colour } }, text);

/** The next of 1, 2, 5, 10... at any scale. */
function roundUp(value) {
  const scale = 10 ** Math.floor(Math.log10(value));
  return [1, 2, 5, 10].map((step) => step * scale).find((step) => step >= value * 0.999);
}

/** `measure` is "chances" or "at_least". `pick(index)` is called for the bin under the pointer. */
export function chart({ bins, series }, measure, width, picked, pick) {
  const highest = Math.max(...series.flatMap((each) => each[measure]));
  const step = roundUp(highest / 5);
  const ticks = Array.from({ length: Math.ceil(highest / step - 1e-9) + 1 }, (_, index) => index * step);
  const slot = (width - LEFT - RIGHT) / bins.length;
  const x = (index) => LEFT + (index + 0.5) * slot;
  const y = (chance) => HEIGHT - BOTTOM - (chance / ticks.at(-1)) * (HEIGHT - TOP - BOTTOM);
  const every = Math.ceil((Math.max(...bins.map(({ low }) => String(low).length)) * LETTER + 8) / slot);
  const span = ({ low, high }) => high - low;
  const mark = (bin, index) => (span(bin) <= span(bins[bins.length >> 1]) ? bin.low : index ? `≥${bin.low}` : `≤${bin.high}`); // a long tail shares a bar
  const bar = Math.min(56, (slot * 0.86) / series.length);
  const asBars = series.length === 1 || (measure === "chances" && bar >= 6);

  const drawn = (each, order) => h("g.series", { style: { "--series": each.colour } },
    asBars
      ? each[measure].map((chance, index) =>
        h("rect", { x: x(index) + (order - series.length / 2) * bar, y: y(chance), width: bar, height: y(0) - y(chance), rx: 2 }))
      : [h("polyline", { points: each[measure].map((chance, index) => `${x(index)},${y(chance)}`).join(" ") }),
        each[measure].map((chance, index) => chance > 0 && h("circle", { cx: x(index), cy: y(chance), r: Math.min(3.5, slot / 4) }))]);

  function point({ clientX, currentTarget }) {
    const index = Math.floor((clientX - currentTarget.getBoundingClientRect().left - LEFT) / slot);
    pick(Math.max(0, Math.min(bins.length - 1, index)));
  }

  const shown = picked ?? series[0].chances.indexOf(Math.max(...series[0].chances));
  return [
    h("svg.chart", { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": "A chart of the chances in the table below", onpointermove: point, onpointerdown: point },
      h("rect.picked", { x: x(shown) - slot / 2, y: TOP, width: slot, height: y(0) - TOP }),
      ticks.map((tick) => h("g",
        h("line", { x1: LEFT, x2: width - RIGHT, y1: y(tick), y2: y(tick) }),
        h("text", { x: LEFT - 6, y: y(tick) + 4, "text-anchor": "end" }, `${number(tick * 100)}%`))),
      series.map(drawn),
      bins.map((bin, index) => index % every === 0 && h("text", { x: x(index), y: HEIGHT - 8, "text-anchor": "middle" }, mark(bin, index)))),
    readout(bins[shown], series, shown),
  ];
}

const readout = (bin, series, index) =>
  h(".well.readout.small", series.map((each) => h(".row.spread",
    swatch(each),
    h("span", `${bin.label}: `, h("strong", each.percents.chances[index]), ` · at least ${bin.low}: `, h("strong", each.percents.at_least[index])))));

const table = (headings, lines) =>
  h(".scroll", h("table.small",
    h("thead", h("tr", headings.map((heading, column) => h("th", { class: column && "number" }, heading)))),
    h("tbody", lines.map((cells) => h("tr", cells.map((cell, column) => h(column ? "td.number" : "th", cell)))))));

export const figures = ({ series }) =>
  table(["Dice", "Mean", "Spread", "Median", "Range"], series.map((each) =>
    [swatch(each), number(each.mean), `±${number(each.spread)}`, number(each.median), `${number(each.lowest)} to ${number(each.highest)}`]));

export const chanceTable = ({ bins, series }) =>
  table(["Total", ...series.flatMap((each) => [swatch(each), "At least"])], bins.map(({ label }, index) =>
    [label, ...series.flatMap(({ percents }) => [percents.chances[index], percents.at_least[index]])]));
