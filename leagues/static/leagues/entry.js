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

function resumeUnsent() {
  const form = matchForm();
  const unsent = readUnsent();
  if (!form || "unsent" in entry().dataset || form.elements.key.value in unsent) return;
  if (form.querySelector("[role=alert], .errorlist")) return; // that comes first
  const [oldest] = Object.values(unsent);
  if (!oldest) return;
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
    if (submitter?.name === "keep_both") matchForm().elements.key.value = submitter.value;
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
});

// The last result's "Saved" must not stand above one that may not be.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful || !isSaving(detail.requestConfig) || !hasPlayers()) return;
  const status = document.querySelector(".entry-status");
  const line = document.createElement("p");
  line.textContent = "This result may not be saved yet. Save it again: it will count only once.";
  status.classList.add("unanswered");
  status.replaceChildren(line);
});

document.addEventListener("htmx:load", ({ target }) => {
  if (target === document.body || target.id === "entry") resumeUnsent();
});
