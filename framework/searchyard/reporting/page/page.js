// Users' text only ever reaches the page through textContent.
const { charts, runs } = JSON.parse(document.getElementById("report_data").textContent);
const byId = (id) => document.getElementById(id);
const collator = new Intl.Collator("en", { numeric: true });

function element(tag, text) {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

// Missing values go last in both directions.
function compare(a, b, direction) {
  if (a === "" || b === "") return (a === "") - (b === "");
  if (typeof a === "number" && typeof b === "number") return direction * ((a > b) - (a < b));
  return direction * collator.compare(a, b);
}

function onSort(table, sort) {
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) =>
    heading.addEventListener("click", () => {
      const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
      sort(column, direction);
    }),
  );
}

function makeSortable(table) {
  const body = table.tBodies[0];
  const key = (cell) => ("number" in cell.dataset ? Number(cell.dataset.number) : cell.textContent);
  onSort(table, (column, direction) => {
    const order = (a, b) => compare(key(a.cells[column]), key(b.cells[column]), direction);
    body.append(...[...body.rows].sort(order));
  });
}

function openRun(row) {
  const first = ["status", "error", "solution", "output"].map((name) => runs.columns.indexOf(name));
  const places = [...new Set([...first, ...row.keys()])].filter((place) => row[place]);
  const entry = (place) => [element("dt", runs.columns[place]), element("dd", row[place])];
  byId("run_details").querySelector("dl").replaceChildren(...places.flatMap(entry));
  byId("run_details").showModal();
}

function runLine(row) {
  const line = document.createElement("tr");
  for (const place of runs.listed) {
    const cell = line.appendChild(element("td", row[place]));
    cell.classList.toggle("number", runs.numeric.includes(place));
    if (runs.columns[place] === "status") {
      cell.classList.toggle("failed", !["solved", "unsolvable"].includes(row[place]));
    }
  }
  line.tabIndex = 0;
  line.addEventListener("click", () => openRun(row));
  line.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    openRun(row);
  });
  return line;
}

// A tournament's game belongs to both its players.
function has(row, name, text) {
  return row[runs.columns.indexOf(name)] === text || (name === "config" && has(row, "opponent", text));
}

function listRuns() {
  const PAGE = 20;
  let shown = PAGE;
  let pinned = [];

  function draw() {
    const words = byId("run_filter").value.toLowerCase().split(/\s+/);
    const matching = runs.rows.filter((row) => {
      if (pinned.length) return pinned.every(([name, text]) => has(row, name, text));
      const text = runs.listed.map((place) => row[place]).join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    });
    byId("run_table").tBodies[0].replaceChildren(...matching.slice(0, shown).map(runLine));
    const counts = [Math.min(shown, matching.length), matching.length];
    byId("run_count").textContent = counts.map((n) => n.toLocaleString("en")).join(" of ");
    byId("run_more").hidden = shown >= matching.length;
  }

  byId("run_filter").addEventListener("input", () => {
    [pinned, shown] = [[], PAGE];
    draw();
  });
  byId("run_more").addEventListener("click", () => {
    shown *= 5;
    draw();
  });
  onSort(byId("run_table"), (column, direction) => {
    const place = runs.listed[column];
    const number = (text) => Number(text.replaceAll(",", "").replace("inf", "Infinity"));
    const key = (row) => (row[place] && runs.numeric.includes(place) ? number(row[place]) : row[place]);
    runs.rows.sort((a, b) => compare(key(a), key(b), direction));
    draw();
  });

  // In any table, a configuration's name leads to its runs.
  for (const table of document.querySelectorAll("table.sortable")) {
    const headings = [...table.tHead.rows[0].cells].map((cell) => cell.textContent);
    const keys = ["problem", "suite", "instance", "config"].filter(
      (name) => headings.includes(name) && runs.columns.includes(name),
    );
    if (!keys.includes("config")) continue;
    for (const line of table.tBodies[0].rows) {
      const cells = keys.map((name) => line.cells[headings.indexOf(name)]);
      const link = element("button", cells.at(-1).textContent);
      cells.at(-1).replaceChildren(link);
      link.addEventListener("click", () => {
        pinned = keys.map((name, n) => [name, cells[n].textContent]);
        byId("run_filter").value = cells.map((cell) => cell.textContent).join(" ");
        shown = PAGE;
        draw();
        byId("all_runs").scrollIntoView();
      });
    }
  }
  draw();
}

document.querySelectorAll("table.sortable").forEach(makeSortable);
if (runs.rows.length) listRuns();
for (const holder of document.querySelectorAll(".chart")) {
  try {
    const options = { mode: "vega-lite", renderer: "svg", actions: false };
    await vegaEmbed(holder, charts[holder.dataset.chart], options);
    // A chart shrinks only as far as its text stays legible; then it widens its place, or scrolls.
    const picture = holder.querySelector("svg");
    const width = Number(picture.getAttribute("width"));
    picture.style.minWidth = `${0.7 * width}px`;
    if (width > 440) holder.parentElement.style.width = `${width}px`;
  } catch (error) {
    holder.textContent = `This figure cannot be drawn: ${error.message}`;
    console.error(error);
  }
}
document.body.dataset.ready = "true";
