// Say that a file or paste is too large at once, rather than after it has all been sent.

function sizeOf(field) {
  if (field.files) return field.files[0]?.size ?? 0;
  return new Blob([field.value]).size;
}

for (const field of document.querySelectorAll("[data-most-bytes]")) {
  field.addEventListener("input", () => {
    const isTooLarge = sizeOf(field) > Number(field.dataset.mostBytes);
    field.setCustomValidity(isTooLarge ? field.dataset.tooLarge : "");
    if (isTooLarge) field.reportValidity();
  });
}
