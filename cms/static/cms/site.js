// Behaviour that every page shares.

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(except)) menu.open = false;
  }
}

document.addEventListener("click", (event) => closeMenus(event.target));
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));

// The content security policy forbids style attributes, so colours arrive as data.
for (const element of document.querySelectorAll("[data-colour]")) {
  element.style.setProperty("--colour", element.dataset.colour);
}

for (const field of document.querySelectorAll("[data-submit-on-change]")) {
  field.addEventListener("change", () => field.form.requestSubmit());
}
