// A line chart with points that can be pressed. Its marks are elements, so its words keep their size at any width.

import { el, svg } from "./dom.js";

/**
 * `points` have a `value`, a `label`, and maybe a `kind` and an `onclick`. `guides` are level lines, each with a `value`
 * and a `label`. The line joins the points, or else the values in `trend`.
 */
export function lineChart({ title, points, guides, top, trend }) {
  const across = (place) => (points.length > 1 ? (100 * place) / (points.length - 1) : 50);
  const down = (value) => 100 - (100 * value) / top;
  const line = (trend ?? points.map(({ value }) => value)).map((value, place) => `${across(place)},${down(value)}`);
  const mark = ({ value, label, kind, onclick }, place) =>
    el("button.point", {
      type: "button",
      tabindex: -1,
      class: kind,
      title: label,
      "aria-label": label,
      onclick,
      "--x": across(place),
      "--y": down(value),
      "--share": 100 / points.length,
    });
  return el(
    "figure.chart",
    {},
    el("figcaption", {}, title),
    el(
      "div.plot",
      {},
      guides.map(({ value, label }) => el("span.guide", { "--y": down(value) }, el("span", {}, label))),
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
        svg("polyline", { points: line.join(" ") }),
      ),
      points.map(mark),
    ),
  );
}
