// The player picker: one tap fills the next empty seat, and typing searches.

const picker = () => document.getElementById("picker");
const seats = () => [...document.querySelectorAll(".seat")];
const options = () => [...picker().querySelectorAll("[role=option]:not([aria-disabled=true])")];
const focusedSeat = () => seats().find((seat) => seat === document.activeElement);
const nextSeat = () => focusedSeat() ?? seats().find((seat) => !seat.value);

let recentPlayers = "";
let byKeyboard = false;
let completing = Promise.resolve();

function refresh() {
  const next = nextSeat();
  const taken = seats().filter((seat) => seat !== next).map((seat) => seat.value);
  picker().hidden = !next || !picker().children.length;
  for (const option of picker().children) {
    option.setAttribute("aria-disabled", taken.includes(option.dataset.name));
  }
  for (const seat of seats()) {
    seat.classList.toggle("next", seat === next);
    seat.setAttribute("aria-expanded", seat === next && !picker().hidden);
  }
  const sides = [...document.querySelectorAll(".entry-side")];
  // In a long form the results must be near the box that is being typed in.
  if (sides.length > 2 && focusedSeat()?.value) next.closest(".entry-side").after(picker());
  for (const label of document.querySelectorAll("[data-side]")) {
    const side = Number(label.dataset.side);
    const names = [...sides[side].querySelectorAll(".seat")].map((seat) => seat.value.trim());
    label.textContent = names.filter(Boolean).join(" & ") || `Side ${side + 1}`;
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

function fill(seat, option) {
  seat.value = option.dataset.name;
  if ("new" in option.dataset) {
    const flag = { type: "hidden", name: "new", value: seat.value };
    seat.form.append(Object.assign(document.createElement("input"), flag));
  }
  seat.dispatchEvent(new Event("change", { bubbles: true }));
}

// Leaving a box completes its name where only one player can be meant.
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
  const preview = document.querySelector(".shifts");
  const invalid = document.querySelector("[aria-invalid=true]");
  if (byKeyboard) (invalid ?? preview ?? nextSeat() ?? seats()[0]).focus();
  refresh();
  (fault ?? preview ?? document.querySelector(".saved"))?.scrollIntoView({ block: "center" });
}

document.addEventListener("input", async ({ target }) => {
  if (!target.matches(".seat")) return;
  const typed = target.value;
  refresh();
  const html = await search(typed);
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
    const chosen = picker().querySelector("[aria-selected=true]");
    if (chosen) fill(seat, chosen);
    else completing = Promise.all([completing, complete(seat)]);
    if (event.key === "Enter") {
      event.preventDefault();
      const boxes = [...seat.form.querySelectorAll("input:not([type=hidden])")];
      boxes[boxes.indexOf(seat) + 1].focus();
    }
    show(recentPlayers);
  }
});

document.addEventListener("pointerdown", () => (byKeyboard = false));
document.addEventListener("mousedown", (event) => {
  if (event.target.closest("#picker")) event.preventDefault(); // keep the seat in focus
});
document.addEventListener("click", (event) => {
  const option = event.target.closest("#picker [role=option]:not([aria-disabled=true])");
  if (option) {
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
});

// A fast typist can press Enter before the last name has been completed.
document.addEventListener("htmx:confirm", (event) => {
  if (!event.target.matches(".match-form")) return;
  event.preventDefault();
  completing.then(() => event.detail.issueRequest(true));
});
document.addEventListener("htmx:load", ({ target }) => {
  if (target.id === "entry") prepare();
});
prepare();
