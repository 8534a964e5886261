// A line chart on which a touch anywhere picks a point. Its marks are elements, so its words keep their size at any width.

import { el, svg } from "./dom.js";

const PULL = 22; // pixels, from within which a marked point is preferred to a nearer plain one

/**
 * `points` have a `value`, a `label`, an `onclick`, and maybe a `kind` and `isMarked`. `guides` are level lines, each with a
 * `value` and a `label`. `ends` label the two ends of the axis. The line joins the points, or else the values in `trend`.
 */
export function lineChart({ title, points, guides, top, trend, ends, legend }) {
  const across = (place) => (points.length > 1 ? (100 * place) / (points.length - 1) : 50);
  const down = (value) => 100 - (100 * value) / top;
  const line = (trend ?? points.map(({ value }) => value)).map((value, place) => `${across(place)},${down(value)}`);
  const mark = ({ value, label, kind }, place) =>
    el("span.point", { class: kind, title: label, "--x": across(place), "--y": down(value) });
  const onclick = ({ currentTarget, clientX }) => {
    const { x, width } = currentTarget.getBoundingClientRect();
    const distances = points.map(({ isMarked }, place) => {
      const distance = Math.abs(x + (width * across(place)) / 100 - clientX);
      return isMarked && distance <= PULL ? distance - PULL : distance;
    });
    points[distances.indexOf(Math.min(...distances))]?.onclick();
  };
  return el(
    "figure.chart",
    {},
    el("figcaption", {}, title),
    el(
      "div.plot",
      { onclick, role: "img", "aria-label": title },
      guides.map(({ value, label }) => el("span.guide", { "--y": down(value) }, el("span", {}, label))),
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
        svg("polyline", { points: line.join(" ") }),
      ),
      points.map(mark),
    ),
    el("div.axis", {}, el("span", {}, ends[0]), legend, el("span", {}, ends[1])),
  );
}
