// A result is stored once, and this device learns whether it was, even across a reload.
// Each form that is sent waits in local storage, under its key, until the server has answered.

const entry = () => document.getElementById("entry");
const matchForm = () => document.getElementById("match-form");
const storageName = `unsent-${entry().dataset.league}`;

function readUnsent() {
  try {
    return JSON.parse(localStorage.getItem(storageName)) ?? {};
  } catch {
    return {}; // storage can be turned off; the form still keeps its result until a reload
  }
}

function setUnsent(key, fields) {
  try {
    localStorage.setItem(storageName, JSON.stringify({ ...readUnsent(), [key]: fields }));
  } catch {
    // As above.
  }
}

const forgetUnsent = (key) => setUnsent(key, undefined);

// The server does the same on saving. This keeps what the box shows true as well.
function keepUpWithToday() {
  const { date, today } = matchForm()?.elements ?? {};
  if (!date || date.value !== today.value) return;
  const swedishIsIso = "sv-SE";
  const now = new Date().toLocaleDateString(swedishIsIso, { timeZone: entry().dataset.zone });
  if (now > today.value) date.value = today.value = now;
}

// However late it is sent again, a result belongs to the day on which it was first saved.
function pinnedToItsDay(sent) {
  const fields = new URLSearchParams(sent);
  if (fields.get("date") === fields.get("today")) {
    fields.set("today", "");
    fields.set("is_late", "yes");
  }
  fields.delete("csrfmiddlewaretoken");
  return fields.toString();
}

const RESULT_FIELD = /^(p\d|score|place|winner|sets|set\d|ending|game)/;
const resultIn = (fields) => String([...fields].filter(([name]) => RESULT_FIELD.test(name)));

function playersIn(fields) {
  const seated = [...fields].filter(([name, value]) => /^p\d/.test(name) && value.trim());
  return String(seated.map(([, player]) => player.trim().toLowerCase()).sort());
}

// What was typed over may have been a slip, or a match of its own. Only its author knows, so it
// waits under a new key to be asked about.
function keepIfTypedOver(key, fields) {
  const waiting = readUnsent()[key];
  if (!waiting || resultIn(new URLSearchParams(waiting)) === resultIn(fields)) return;
  const earlier = new URLSearchParams(waiting);
  const newKey = crypto.getRandomValues(new Uint32Array(4)).join("-");
  earlier.set("key", newKey);
  earlier.set("typed_over", key);
  setUnsent(newKey, earlier.toString());
}

// It had arrived after all, and the server is asking about it.
function forgetTypedOver(key, savedPlayers) {
  for (const [newKey, waiting] of Object.entries(readUnsent())) {
    const fields = new URLSearchParams(waiting);
    if (fields.get("typed_over") === key && playersIn(fields) === savedPlayers) forgetUnsent(newKey);
  }
}

function changeKey(newKey) {
  const { key } = matchForm().elements;
  const waiting = readUnsent()[key.value];
  forgetUnsent(key.value);
  setUnsent(newKey, waiting);
  key.value = newKey;
}

function mentionUnsent(form) {
  const line = Object.assign(document.createElement("p"), { className: "notice" });
  const link = Object.assign(document.createElement("a"), { href: form.action });
  link.textContent = "An earlier result on this device is not saved yet.";
  line.append(link);
  document.querySelector(".entry-status").after(line);
}

function resumeUnsent(hasNews) {
  const form = matchForm();
  const unsent = readUnsent();
  if (!form || "unsent" in entry().dataset || form.elements.key.value in unsent) return;
  if (form.querySelector("[role=alert], .errorlist")) return; // that comes first
  // Another player's waits until this device is signed in as them again.
  const senders = ["", null, form.elements.drawn_for.value];
  const waiting = Object.values(unsent).filter((each) =>
    senders.includes(new URLSearchParams(each).get("drawn_for")),
  );
  // A form that was opened for other players must not turn into another match under a thumb.
  const seated = playersIn(new FormData(form));
  const players = seated === playersIn([["p0", entry().dataset.ownName]]) ? "" : seated;
  const oldest = waiting.find((each) => !players || playersIn(new URLSearchParams(each)) === players);
  // Nor may it hide that another result has just been saved or undone.
  if (!oldest || hasNews) {
    if (waiting.length) mentionUnsent(form);
    return;
  }
  const values = new FormData();
  for (const [name, value] of new URLSearchParams(oldest)) values.append(name, value);
  values.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  values.set("resume", "");
  htmx.ajax("POST", form.action, { source: entry(), values });
}

const hasPlayers = () => seats().some((seat) => seat.value);
const isSaving = ({ elt, formData }) => elt === matchForm() && !formData.has("reshape");

document.addEventListener(
  "submit",
  ({ submitter }) => {
    keepUpWithToday();
    // From here on the form is about the other match, should it have to be sent again.
    if (submitter?.name === "keep_both") changeKey(submitter.value);
  },
  { capture: true },
);
document.addEventListener("click", ({ target }) => {
  if (target.closest("#match-form summary")) keepUpWithToday();
  if (target.closest("[data-discard]")) {
    forgetUnsent(matchForm().elements.key.value);
  }
});

document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig } }) => {
  const { formData } = requestConfig;
  if (isSaving(requestConfig) && hasPlayers()) {
    keepIfTypedOver(formData.get("key"), formData);
    setUnsent(formData.get("key"), pinnedToItsDay(formData));
  }
});

document.addEventListener("htmx:beforeOnLoad", ({ detail: { requestConfig, xhr } }) => {
  const { formData } = requestConfig;
  if (xhr.status !== 200 || !(isSaving(requestConfig) || formData.has("resume"))) return;
  // A Wi-Fi's own sign-in page also comes with status 200.
  const reply = new DOMParser().parseFromString(xhr.responseText, "text/html");
  const isAnswered = reply.querySelector("#entry:not([data-unsent])");
  if (isAnswered || xhr.getResponseHeader("HX-Redirect")) forgetUnsent(formData.get("key"));
  const saved = [...reply.querySelectorAll("[data-saved-player]")];
  const seated = saved.map(({ dataset }) => ["p0", dataset.savedPlayer]);
  if (seated.length) forgetTypedOver(formData.get("key"), playersIn(seated));
});

// The last result's "Saved" must not stand above one that may not be.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const isSaved = detail.successful || detail.xhr.getResponseHeader("HX-Redirect");
  if (isSaved || !isSaving(detail.requestConfig) || !hasPlayers()) return;
  const status = document.querySelector(".entry-status");
  const line = document.createElement("p");
  const isTurnedAway = detail.xhr.status >= 400 && detail.xhr.status < 500;
  line.textContent = isTurnedAway
    ? "This result is not saved. This device keeps it until you open a link that works."
    : "This result may not be saved yet. Save it again: it will count only once.";
  if (detail.xhr.getResponseHeader("Retry-After")) {
    line.textContent = "Busy, trying again. Not saved yet: keep this page open.";
    document.getElementById("trouble").textContent = ""; // which would cover this
    status.scrollIntoView({ block: "nearest" });
  }
  const others = Object.keys(readUnsent()).length - 1;
  if (others > 0) line.textContent += ` Earlier results waiting on this device: ${others}.`;
  status.classList.add("unanswered");
  status.replaceChildren(line);
});

document.addEventListener("htmx:load", ({ target }) => {
  if (target === document.body) resumeUnsent(false);
  if (target.id === "entry") resumeUnsent(target.querySelector(".saved, .undone") !== null);
});
