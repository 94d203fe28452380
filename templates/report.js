"use strict";

const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// The grid

const grid = byId("grid");
const body = grid.tBodies[0];
const headings = [...grid.tHead.rows[0].cells];
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
const rows = [...body.rows].map((element) => {
  const link = element.querySelector("a");
  const words = [link.textContent, element.dataset.names, element.cells[1].textContent];
  return { element, link, id: link.textContent, words: fold(words.join(" ")) };
});
const visibleRows = () => rows.filter((row) => !row.element.hidden);

function sortBy(column, direction) {
  const sign = direction === "ascending" ? 1 : -1;
  for (const row of rows) {
    const cell = row.element.cells[column];
    row.key = "key" in cell.dataset ? Number(cell.dataset.key) : (cell.firstElementChild ?? cell).textContent;
  }
  const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
  rows.sort((a, b) => sign * compare(a.key, b.key) || collator.compare(a.id, b.id));
  // Emptying the table first spares the browser from moving the rows one by one.
  body.replaceChildren();
  for (const row of rows) body.append(row.element);
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[column].setAttribute("aria-sort", direction);
}

function filter() {
  const terms = fold(byId("search").value).split(/\s+/);
  const onlyReview = byId("only-review").checked;
  for (const { element, words } of rows) {
    element.hidden = !terms.every((term) => words.includes(term)) || (onlyReview && !("review" in element.dataset));
  }
  byId("shown").textContent = `${visibleRows().length} / ${rows.length}`;
}

grid.tHead.addEventListener("click", ({ target }) => {
  const heading = target.closest("th");
  if (heading) sortBy(heading.cellIndex, heading.getAttribute("aria-sort") === "ascending" ? "descending" : "ascending");
});
body.addEventListener("click", ({ target }) => {
  const cell = target.closest("td, th");
  if (!cell || target.closest("a")) return;
  const check = headings[cell.cellIndex].dataset.check;
  location.hash = cell.parentElement.querySelector("a").hash + (check ? `-c${check}` : "");
});
byId("search").addEventListener("input", filter);
byId("only-review").addEventListener("change", filter);

// Students and copies

// The text of a noscript element is markup that the templates have already escaped.
function held(anchor) {
  const template = document.createElement("template");
  template.innerHTML = byId(`held-${anchor}`)?.textContent ?? "";
  return template.content;
}

function localiseTimes(root) {
  for (const time of all("time", root)) {
    const format = { dateStyle: "medium", timeStyle: "long" };
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, format);
  }
}

// The folder that this file is in, quoted for a shell; none if that cannot be told or safely written.
function resultsFolder() {
  if (location.protocol !== "file:") return null;
  try {
    const folder = decodeURIComponent(location.pathname).replace(/\/[^/]*$/, "") || "/";
    if (/[\p{C}\\']/u.test(folder)) return null;
    return /^[\w./-]+$/.test(folder) ? folder : `'${folder}'`;
  } catch {
    return null;
  }
}

async function copy(text, button) {
  getSelection().selectAllChildren(text);
  const copied = await navigator.clipboard?.writeText(text.textContent).then(() => true, () => false);
  if (copied || document.execCommand("copy")) button.textContent = document.body.dataset.copied;
}

function openStudent(anchor) {
  const page = held(anchor);
  const folder = resultsFolder();
  if (folder) for (const placeholder of all(".paste var", page)) placeholder.textContent = folder;
  for (const box of all(".paste", page)) {
    const button = box.appendChild(document.createElement("button"));
    button.textContent = document.body.dataset.copy;
    button.addEventListener("click", () => copy(box.firstElementChild, button));
    button.addEventListener("blur", () => (button.textContent = document.body.dataset.copy));
  }
  localiseTimes(page);
  byId("opened").replaceChildren(page);
}

function showSide(side) {
  const code = held(side.dataset.holder).getElementById(side.dataset.listing)?.querySelector(".code");
  if (!code || side.querySelector(".code")) return;
  const ranges = side.dataset.lines.split(",").map((range) => range.split("-").map(Number));
  for (const finding of all("p", code)) finding.remove();
  [...code.children].forEach((line, index) => {
    line.removeAttribute("id");
    line.removeAttribute("class");
    if (ranges.some(([first, last]) => first <= index + 1 && index + 1 <= last)) line.className = "partial";
  });
  code.tabIndex = 0;
  side.append(code);
  code.scrollTop = (code.querySelector(".partial")?.offsetTop ?? 0) - 40;
}

for (const pair of all(".pair")) pair.addEventListener("toggle", () => all("[data-holder]", pair).forEach(showSide));

// Moving about

// The list that a student was opened from: "previous" and "next" follow it, and "back" returns to it.
let from = { view: "class", scroll: 0, link: null };

function listedLinks() {
  return from.view === "class" ? visibleRows().map((row) => row.link) : all('a[href^="#s-"]', byId(from.view));
}

function updatePager(anchor) {
  const links = listedLinks().filter((link, at, links) => link.hash !== links[at - 1]?.hash);
  const near = links.indexOf(from.link);
  const exact = [near + 1, near - 1, near].find((at) => links[at]?.hash === location.hash);
  const same = exact ?? links.findIndex((link) => link.hash === location.hash);
  const at = same >= 0 ? same : links.findIndex((link) => link.hash.startsWith(`#${anchor}`));
  from.link = links[at];
  for (const [id, link] of [["previous", links[at - 1]], ["next", links[at + 1]]]) {
    if (link) byId(id).href = link.hash;
    else byId(id).removeAttribute("href");
  }
  byId("back").href = `#${from.view}`;
}

function route() {
  const hash = location.hash.slice(1);
  const left = document.querySelector(".view.current");
  const anchor = hash.match(/^s-[0-9a-f]+/)?.[0];
  if (anchor && byId(`held-${anchor}`)) {
    if (left.id !== "student") from = { view: left.id, scroll: scrollY, link: document.activeElement };
    if (!byId(anchor)) openStudent(anchor);
    if (!/-l\d+$/.test(hash)) updatePager(anchor);
  }
  const target = byId(hash) ?? byId(anchor) ?? byId("class");
  const view = target.closest(".view") ?? byId("class");
  left.classList.remove("current");
  view.classList.add("current");
  for (const tab of all(".top nav a")) {
    if (tab.hash === `#${view.id}`) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
  document.querySelector(".target")?.classList.remove("target");

  if (left.id === "student" && target.id === from.view) {
    scrollTo(0, from.scroll);
    (from.link ?? view).focus();
  } else if (target === view || target.id === anchor) {
    scrollTo(0, 0);
    if (view !== left || anchor) view.focus({ preventScroll: true });
  } else {
    if (target.matches("details")) target.open = true;
    if (target.matches("li")) target.classList.add("target");
    target.scrollIntoView({ block: target.matches("li") ? "nearest" : "start" });
    target.querySelector("summary, a")?.focus({ preventScroll: true });
  }
}

function moveInGrid(step) {
  const links = visibleRows().map((row) => row.link);
  const next = links.indexOf(document.activeElement) + step;
  (next < 0 ? byId("search") : links[next])?.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const view = document.querySelector(".view.current").id;
  const searching = event.target === byId("search");
  const follow = (id) => () => byId(id).click();
  const [down, up] = [() => moveInGrid(1), () => moveInGrid(-1)];
  let keys = {};
  if (view === "student") keys = { j: follow("next"), k: follow("previous"), Escape: follow("back") };
  else if (searching) keys = { ArrowDown: down, Enter: () => visibleRows()[0]?.link.click() };
  else if (view === "class") keys = { j: down, k: up, "/": () => byId("search").focus() };
  if (body.contains(event.target)) Object.assign(keys, { ArrowDown: down, ArrowUp: up });
  if (keys[event.key]) {
    event.preventDefault();
    keys[event.key]();
  }
});

// Paper cannot be unfolded.
let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = all("#opened .check[open] > div > details:not([open], .snippet)");
  for (const details of unfolded) details.open = true;
});
addEventListener("afterprint", () => unfolded.forEach((details) => (details.open = false)));

history.scrollRestoration = "manual";
addEventListener("hashchange", route);
sortBy(0, "ascending");
filter();
localiseTimes(document);
route();
