// A filter picked with the pointer applies at once. With the keyboard, arrow keys change a list on
// the way to the wanted choice, so there Enter or the button applies it.

const form = document.querySelector("form.filters");
let byPointer = false;

form.addEventListener("pointerdown", () => (byPointer = true));
form.addEventListener("keydown", (event) => {
  byPointer = false;
  if (event.key === "Enter" && event.target.matches("select")) {
    event.preventDefault();
    form.requestSubmit();
  }
});
form.addEventListener("change", (event) => {
  if (byPointer && event.target.matches("select")) form.requestSubmit();
});

// Keeps the address short enough to share.
form.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});
