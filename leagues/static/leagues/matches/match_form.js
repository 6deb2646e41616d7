// The player picker: one tap fills the next empty seat, and typing searches.

const picker = () => document.getElementById("picker");
const seats = () => [...document.querySelectorAll(".seat")];
const options = () => [...picker().querySelectorAll("[role=option]:not([aria-disabled=true])")];
const focusedSeat = () => seats().find((seat) => seat === document.activeElement);
const nextSeat = () => focusedSeat() ?? seats().find((seat) => !seat.value);

let recentPlayers = "";
let byKeyboard = false;
let stakesSentFor = new FormData();
let completing = Promise.resolve();

// Nothing that can be tapped may move. So the picker has a room of fixed height, which the stakes
// take over once every seat is filled. Where that room is far off or absent, it drops down.
function placePicker(next) {
  const room = document.getElementById("picker-room");
  const hasRoom = room.classList.contains("reserved");
  const isLong = document.querySelectorAll(".entry-side").length > 2;
  const dropsDown = focusedSeat() && (!hasRoom || (isLong && focusedSeat().value));
  const parent = dropsDown ? focusedSeat().closest(".entry-side") : room;
  if (picker().parentElement !== parent) parent.append(picker());
  const canTakeMore = next || picker().dataset.grows;
  picker().hidden = !canTakeMore || !picker().children.length || !(hasRoom || dropsDown);

  const stakes = document.getElementById("stakes");
  const stakesParent = picker().hidden && !isLong ? room : room.closest("form");
  if (stakes && stakes.parentElement !== stakesParent) stakesParent.append(stakes);
}

function refresh() {
  if (!picker()) return;
  const next = nextSeat();
  const taken = seats().filter((seat) => seat !== next).map((seat) => seat.value);
  placePicker(next);
  for (const option of picker().children) {
    option.setAttribute("aria-disabled", taken.includes(option.dataset.name));
  }
  for (const seat of seats()) {
    seat.classList.toggle("next", seat === next);
    seat.setAttribute("aria-expanded", seat === next && !picker().hidden);
  }
  const sides = [...document.querySelectorAll(".entry-side")];
  for (const label of document.querySelectorAll("[data-side]")) {
    const side = sides[label.dataset.side];
    const names = [...side.querySelectorAll(".seat")].map((seat) => seat.value.trim());
    label.textContent = names.filter(Boolean).join(" & ") || label.dataset.unnamed;
  }
}

function show(html) {
  picker().innerHTML = html;
  for (const seat of seats()) seat.removeAttribute("aria-activedescendant");
  refresh();
}

async function search(typed) {
  try {
    const url = `${picker().dataset.url}?${new URLSearchParams({ q: typed })}`;
    const reply = await fetch(url, { redirect: "error", signal: AbortSignal.timeout(5000) });
    return reply.ok ? await reply.text() : recentPlayers;
  } catch {
    return recentPlayers; // offline: a whole name can still be typed
  }
}

function addHiddenField(form, name, value) {
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
}

function fill(seat, option) {
  seat.value = option.dataset.name;
  if ("new" in option.dataset) addHiddenField(seat.form, "new", seat.value);
  seat.dispatchEvent(new Event("change", { bubbles: true }));
}

// With every seat filled, a free-for-all takes another row, and a co-op another seat.
function addSeatFor(option) {
  const { form } = seats()[0];
  const { grows } = picker().dataset;
  const rows = document.querySelectorAll(".entry-side").length;
  addHiddenField(form, grows === "side" ? `p${rows}_0` : `p0_${seats().length}`, option.dataset.name);
  form.querySelector(`[name=reshape][value=${grows}]`).click();
}

// Tab completes a name where only one player can be meant.
async function complete(seat) {
  const typed = seat.value;
  if (!typed.trim()) return;
  const found = new DOMParser().parseFromString(await search(typed), "text/html");
  const only = found.querySelector("[data-only]");
  const isNew = [...seat.form.querySelectorAll("[name=new]")].some((flag) => flag.value === typed);
  if (only && seat.value === typed && !isNew) fill(seat, only);
}

function highlight(seat, step) {
  const all = options();
  const at = all.findIndex((option) => option.ariaSelected === "true");
  const chosen = all.at(at < 0 && step < 0 ? -1 : (at + step) % all.length);
  for (const option of all) option.ariaSelected = option === chosen;
  if (chosen) seat.setAttribute("aria-activedescendant", chosen.id);
}

function prepare() {
  recentPlayers = picker().innerHTML;
  for (const seat of seats()) {
    seat.removeAttribute("list");
    seat.setAttribute("role", "combobox");
    seat.setAttribute("aria-controls", "picker");
    seat.setAttribute("aria-autocomplete", "list");
  }
  const fault = document.querySelector(".match-form :is([role=alert], .errorlist)");
  const preview = document.querySelector(".preview");
  const invalid = document.querySelector("[aria-invalid=true]");
  const result = fault && document.querySelector(".winner input");
  if (byKeyboard) {
    const box = invalid ?? preview ?? nextSeat() ?? result ?? seats()[0];
    box.focus();
    if (box.matches(".seat")) box.select();
  }
  refresh();
  if (fault) fault.scrollIntoView({ block: "center" });
  else if (preview) preview.scrollIntoView({ block: "start" });
  else document.querySelector(".entry-status")?.scrollIntoView({ block: "center" });
}

document.addEventListener("input", async ({ target }) => {
  if (!target.matches(".seat")) return;
  const typed = target.value;
  refresh();
  const html = typed.trim() ? await search(typed) : recentPlayers;
  if (target.value === typed && target === document.activeElement) show(html);
});

document.addEventListener("keydown", (event) => {
  byKeyboard = true;
  const seat = focusedSeat();
  if (!seat || event.isComposing) return;
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    event.preventDefault();
    highlight(seat, event.key === "ArrowDown" ? 1 : -1);
  } else if (event.key === "Enter" || event.key === "Tab") {
    leave(seat, event);
  }
});

// Enter never completes a name: "Sam" may be a newcomer, though the league has a Samantha.
function leave(seat, event) {
  const chosen = picker().querySelector("[aria-selected=true]");
  if (chosen) fill(seat, chosen);
  else if (event.key === "Tab") completing = Promise.all([completing, complete(seat)]);
  if (event.key === "Enter") {
    event.preventDefault();
    const isUnknown = picker().querySelector("[data-new]")?.dataset.name === seat.value.trim();
    if (isUnknown && !chosen) return; // the picker shows the choices
    const boxes = [...seat.form.querySelectorAll("input:not([type=hidden])")];
    boxes[boxes.indexOf(seat) + 1].focus();
  }
  show(recentPlayers);
}

// A chess result can be typed as a sheet has it. Anything else chooses none, so the form asks.
const CHESS_RESULTS = {
  0: /^1([-:]0)?$/,
  1: /^0([-:]1)?$/,
  draw: /^(=|½|1\/2|0?[.,]5)([-:](=|½|1\/2|0?[.,]5))?$/,
};
const PAUSE_BEFORE_RETYPING = 800; // milliseconds, after a whole result
let typedResult = "";
let typedAt = 0;

function typeChessResult(form, key) {
  const isWhole = typedResult.length >= "1-0".length || /^[=½]$/.test(typedResult);
  const canBegin = /^[01=½]$/.test(key);
  if (isWhole && canBegin && Date.now() - typedAt > PAUSE_BEFORE_RETYPING) typedResult = "";
  typedAt = Date.now();
  typedResult = key === "Backspace" ? typedResult.slice(0, -1) : typedResult + key;
  for (const choice of form.elements.winner) {
    choice.checked = CHESS_RESULTS[choice.value].test(typedResult);
  }
  form.dispatchEvent(new Event("change", { bubbles: true }));
}
document.addEventListener("focusin", () => (typedResult = ""));

document.addEventListener("keydown", (event) => {
  const { key } = event;
  let { target } = event;
  // A fixture's form opens with its players filled in, and with nothing in focus.
  const firstResult = document.querySelector("[data-chess] input");
  if (firstResult && target === document.body && /^[01=½]$/.test(key)) {
    target = firstResult;
    target.focus();
  }
  if (target.matches("[data-chess] input")) {
    const isTyped = (key.length === 1 && key !== " ") || key === "Backspace";
    if (isTyped && !event.ctrlKey && !event.metaKey) typeChessResult(target.form, key);
    if (key === " " && typedResult) event.preventDefault(); // or it would tick the first result
  } else if (target.name === "new_game" && key === "Enter") {
    event.preventDefault(); // or it would save the match
    target.nextElementSibling.click();
  }
});

document.addEventListener("click", ({ target }) => {
  const fold = target.closest(".match-form summary")?.parentElement;
  if (fold && !fold.open) requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
});

// A preview holds only for the form as it was, and the server will not save under a stale one.
function outdatePreview() {
  document.querySelector(".preview")?.classList.add("outdated");
  document.querySelector("[name=save]")?.replaceChildren("Preview the change");
  document.querySelector("[name=save]")?.removeAttribute("name");
}
document.addEventListener("input", outdatePreview);
document.addEventListener("change", outdatePreview);

// Stakes hold only for the players that they were worked out for.
function hideStaleStakes() {
  const stakes = document.getElementById("stakes");
  if (stakes) stakes.hidden = seats().some((seat) => seat.value !== stakesSentFor.get(seat.name));
}
document.addEventListener("input", hideStaleStakes);
document.addEventListener("change", hideStaleStakes);
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.elt.id !== "stakes") return;
  if (!detail.successful) detail.elt.replaceChildren();
  stakesSentFor = detail.requestConfig.formData;
  hideStaleStakes();
});

// In a match to a fixed total, one score gives the other, unless that was typed too.
document.addEventListener("input", ({ target }) => {
  const { total, score0, score1, score2 } = target.form?.elements ?? {};
  if (!total || score2 || ![score0, score1].includes(target)) return;
  const other = target === score0 ? score1 : score0;
  target.dataset.typed = target.value;
  if (other.dataset.typed) return;
  const rest = total.value - target.value;
  other.value = target.value && rest >= 0 ? rest : "";
});

// A correction's winner follows its scores, so the old one must not look chosen once they turn.
document.addEventListener("input", ({ target }) => {
  const winner = document.querySelector(".winner[data-follows-scores]");
  if (!winner || !target.name.startsWith("score")) return;
  const { score0, score1 } = target.form.elements;
  if (!score1) return;
  const leadAsDrawn = Math.sign(score0.defaultValue - score1.defaultValue);
  const lead = Math.sign(score0.value - score1.value);
  const isAsDrawn = winner.querySelector(":checked")?.defaultChecked;
  winner.classList.toggle("overtaken", Boolean(isAsDrawn) && lead * leadAsDrawn < 0);
});
document.addEventListener("click", ({ target }) => {
  const winner = target.closest(".winner.overtaken");
  if (!winner) return;
  winner.classList.remove("overtaken");
  addHiddenField(winner.form, "winner_chosen", "yes");
});

document.addEventListener("pointerdown", () => (byKeyboard = false));
document.addEventListener("mousedown", (event) => {
  if (event.target.closest("#picker")) event.preventDefault(); // keep the seat in focus
});
document.addEventListener("click", (event) => {
  const option = event.target.closest("#picker [role=option]:not([aria-disabled=true])");
  if (option && !nextSeat()) {
    addSeatFor(option);
  } else if (option) {
    const seat = nextSeat();
    fill(seat, option);
    seat.blur();
    show(recentPlayers);
  } else {
    refresh(); // only now, so that nothing moves between a press and its release
  }
});
document.addEventListener("focusin", ({ target }) => {
  if (byKeyboard || target.matches(".seat")) refresh();
});
document.addEventListener("change", ({ target }) => {
  if (target.matches(".seat") && byKeyboard) refresh();
  // A game can have a sport of its own, which asks other things.
  if (target.matches("[data-redraws]")) target.form.querySelector("[name=reshape][value=game]").click();
});

// A fast typist can press Enter before the last name has been completed.
document.addEventListener("htmx:confirm", (event) => {
  if (!event.target.matches(".match-form")) return;
  event.preventDefault();
  completing.then(() => event.detail.issueRequest(true));
});

// The reply replaces the form, so whatever was typed while waiting for it would be lost.
document.addEventListener("htmx:beforeSend", ({ detail: { target } }) => {
  if (target.id !== "entry") return;
  target.inert = true;
});
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const entry = document.getElementById("entry");
  if (detail.target.id !== "entry" || !entry?.inert) return;
  entry.inert = false;
  // Someone typing from a sheet goes on with the next line, which must land in the same boxes.
  if (byKeyboard) {
    seats()[0].focus();
    seats()[0].select();
  }
});
document.addEventListener("keydown", (event) => {
  // Or Tab and Enter would wander off into the page's other links.
  const isWaiting = document.getElementById("entry")?.inert;
  if (isWaiting && ["Tab", "Enter"].includes(event.key)) event.preventDefault();
});

document.addEventListener("htmx:load", ({ target }) => {
  if (target.id === "entry") prepare();
});
prepare();
