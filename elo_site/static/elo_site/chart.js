// A chart names the point nearest to the pointer, or steps through them with the arrow keys.

function pointsOf(chart) {
  const points = [...chart.querySelectorAll("polyline")].flatMap((line) => {
    const labels = line.dataset.labels.split("|");
    const label = (index) => [line.dataset.name, labels[index]].filter(Boolean).join(", ");
    return [...line.points].map(({ x, y }, index) => ({ x, y, label: label(index) }));
  });
  return points.sort((one, other) => one.x - other.x);
}

function markPoint(chart, points, index) {
  const pointer = chart.querySelector(".pointer");
  pointer.setAttribute("cx", `${points[index].x}%`);
  pointer.setAttribute("cy", `${points[index].y}%`);
  pointer.setAttribute("r", 5);
  chart.querySelector("output").textContent = points[index].label;
  chart.dataset.index = index;
}

function followPointer({ target, clientX, clientY }) {
  const chart = target.closest?.(".chart");
  if (!chart) return;
  const { left, width } = chart.querySelector(".grid").getBoundingClientRect();
  const { top, height } = chart.querySelector("svg").getBoundingClientRect();
  const points = pointsOf(chart);
  const distances = points.map(
    ({ x, y }) =>
      Math.abs(left + (x * width) / 100 - clientX) + Math.abs(top + (y * height) / 100 - clientY) / 8,
  );
  markPoint(chart, points, distances.indexOf(Math.min(...distances)));
}
document.addEventListener("pointermove", followPointer);
document.addEventListener("pointerdown", followPointer);

document.addEventListener("keydown", ({ target, key }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!step || !target.matches(".chart")) return;
  const points = pointsOf(target);
  const index = Number(target.dataset.index ?? points.length) + step;
  markPoint(target, points, Math.max(0, Math.min(index, points.length - 1)));
});
