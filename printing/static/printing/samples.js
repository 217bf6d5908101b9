// Shows the sample pages of the edition or the language that is chosen.

const fields = document.querySelector(".print-form")?.elements;

function showSamples() {
  for (const picture of document.querySelectorAll(".purpose img")) {
    const address = new URL(picture.src);
    address.searchParams.set("language", fields.language.value);
    address.searchParams.set("edition", fields.edition?.value ?? "");
    picture.src = address;
  }
}

// An edition has one language, and no drafts.
function fitToEdition() {
  for (const field of [fields.language, fields.draft]) {
    field.closest(".field").hidden = field.disabled = Boolean(fields.edition.value);
  }
}

fields?.language.addEventListener("change", showSamples);
if (fields?.edition) {
  fields.edition.addEventListener("change", showSamples);
  fields.edition.addEventListener("change", fitToEdition);
  window.addEventListener("pageshow", fitToEdition);
}
