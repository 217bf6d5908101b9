// Shows the sample pages in the language that is chosen.

const language = document.querySelector(".print-form [name=language]");

language?.addEventListener("change", () => {
  for (const picture of document.querySelectorAll(".purpose img")) {
    const address = new URL(picture.src);
    address.searchParams.set("language", language.value);
    picture.src = address;
  }
});
