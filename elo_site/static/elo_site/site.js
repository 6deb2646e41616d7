// Small comforts for every page. Nothing here is needed to read a league or log a match.

const trouble = document.getElementById("trouble");

const RETRY_AFTER = 1000;
const isAfterBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";

// A form that was saved is still filled in, and still seems to be sending, as the next page opens.
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.getResponseHeader("HX-Redirect")) document.body.classList.add("reloads-after-back");
});

// Back shows the browser's own copy of a page, which lacks whatever has been saved since.
window.addEventListener("pageshow", ({ persisted }) => {
  const isOutdated = document.body.classList.contains("reloads-after-back");
  if (isOutdated && (persisted || isAfterBack) && navigator.onLine) location.reload();
});

// A busy server has saved nothing of what it turned away. The form is held still meanwhile, or
// what is typed into it would be lost when the earlier values get through.
function sendAgainSoon({ verb, path, elt, formData }) {
  elt.inert = true;
  setTimeout(() => htmx.ajax(verb, path, { source: elt, values: formData }), RETRY_AFTER);
}
for (const button of document.querySelectorAll("[data-presses-itself]")) {
  // Not after Back, when it has been saved already.
  if (!isAfterBack) setTimeout(() => button.click(), RETRY_AFTER);
}

function complain(event, message) {
  if (!event.target.closest("[data-quiet]")) trouble.textContent = message;
}

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, (event) =>
    complain(event, "No connection. What you entered is still here: try again when you are back online."),
  );
}
document.addEventListener("htmx:responseError", (event) => {
  const page = new DOMParser().parseFromString(event.detail.xhr.responseText, "text/html");
  const said = [page.querySelector("h1"), page.getElementById("reason")].filter(Boolean);
  complain(event, said.map((part) => part.textContent).join(". ") || "That failed. Try again.");
  if (page.getElementById("busy")) sendAgainSoon(event.detail.requestConfig);
});
document.addEventListener("htmx:beforeRequest", (event) => {
  if (!event.target.inert) complain(event, "");
});
for (const name of ["htmx:beforeOnLoad", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, (event) => {
    if (event.target.inert && name === "htmx:beforeOnLoad") complain(event, "");
    event.target.inert = false;
  });
}
trouble.addEventListener("click", () => (trouble.textContent = ""));

// A half-typed date or number would be sent as empty, and so be taken for the default.
document.addEventListener(
  "submit",
  (event) => {
    const unreadable = [...event.target.elements].find((field) => field.validity?.badInput);
    if (!unreadable) return;
    event.preventDefault();
    event.stopPropagation(); // htmx listens further down
    unfoldAround(unreadable);
    unreadable.reportValidity();
  },
  { capture: true },
);

function unfoldAround(element) {
  const fold = element.closest("details");
  if (fold) fold.open = true;
}

// On a phone, a refused form's first error may be far below the screen.
function showFirstError() {
  const error = document.querySelector("form :is(.errorlist, .notice.error)");
  if (!error) return;
  unfoldAround(error);
  error.scrollIntoView({ block: "center" });
}
showFirstError();

// An ordinary form shows that it is working, and a second tap does not send it twice.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post" || "download" in form.dataset) return;
  if (form.classList.contains("is-sending")) event.preventDefault();
  form.classList.add("is-sending");
});
window.addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll(".is-sending")) form.classList.remove("is-sending");
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if ("back" in button.dataset) history.back();
  if ("print" in button.dataset) window.print();
  if (button.dataset.confirm && !window.confirm(button.dataset.confirm)) event.preventDefault();
  if ("copy" in button.dataset) {
    button.closest(".copy-box").querySelector("input, textarea").select();
    // The newer clipboard API is missing over plain HTTP, as on a club's Wi-Fi.
    if (document.execCommand("copy")) button.textContent = "Copied";
  }
});

for (const element of document.querySelectorAll("[data-needs-script]")) element.hidden = false;
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-tick-all]")) return;
  const boxes = target.closest("[data-ticks]").querySelectorAll("[type=checkbox]");
  for (const box of boxes) box.checked = target.checked;
});

for (const holder of document.querySelectorAll("[data-time-zone]")) {
  const field = holder.querySelector("[name=time_zone]") ?? holder;
  const usual = field.value;
  field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  field.value ||= usual;
}

// The server answers changed choices with a new preview, so the Import button should say so.
const choices = document.querySelector("[data-choices]");
choices?.addEventListener("input", ({ target }) => {
  if (target.type === "checkbox") choices.requestSubmit();
  const confirm = document.querySelector("#confirm button");
  confirm?.removeAttribute("name");
  confirm?.replaceChildren("Update the preview");
});
