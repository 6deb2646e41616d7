// Sends the code that follows the "#", and takes it out of the address bar.

function signIn() {
  const code = location.hash.slice(1);
  if (!code || code === "main") return;
  history.replaceState(null, "", location.pathname);
  const form = document.getElementById("link-form");
  form.elements.link.value = code;
  form.requestSubmit();
}

window.addEventListener("hashchange", signIn);
signIn();
