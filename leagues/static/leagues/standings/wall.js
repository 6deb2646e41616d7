// Nobody touches a TV, so it must say by itself when its table has stopped being current.

const wallTrouble = document.getElementById("wall-trouble");
const REASONS = {
  0: "There is no connection to the league’s site. It keeps trying.",
  403: "The league has been closed. An organiser can sign in on this screen, or open it again.",
  404: "The league’s address has changed, or this board is gone. Ask an organiser for the link.",
};

function stalled(status) {
  const reason = REASONS[status] ?? "The league’s site is not answering properly. It keeps trying.";
  wallTrouble.textContent = `Not up to date. ${reason}`;
}

document.addEventListener("htmx:sendError", () => stalled(0));
document.addEventListener("htmx:timeout", () => stalled(0));
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // A Wi-Fi's own sign-in page also comes with status 200.
  const page = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
  detail.shouldSwap = page.getElementById("wall") !== null;
  if (detail.shouldSwap) wallTrouble.textContent = "";
  else stalled(detail.xhr.status);
});
