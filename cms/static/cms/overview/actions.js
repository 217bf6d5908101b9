// A change to thousands of cards takes a while, and a second click would copy them twice.

const form = document.querySelector("#changelist-form");
const button = form?.querySelector("[name=index]");
const label = button?.textContent;

function showBusy(busy) {
  // Not `disabled`, which would keep the button's name out of the request.
  button.ariaDisabled = String(busy);
  button.textContent = busy ? gettext("Working…") : label;
}

if (button) {
  form.addEventListener("submit", (event) => {
    if (button.ariaDisabled === "true") event.preventDefault();
    showBusy(true);
  });
  window.addEventListener("pageshow", () => showBusy(false));
}
