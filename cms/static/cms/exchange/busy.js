// A large file takes a while, so say that work is going on, and take no second click.
for (const form of document.querySelectorAll("form[data-busy]")) {
  const status = form.querySelector("[role=status]");
  form.addEventListener("submit", (event) => {
    if (status.textContent) event.preventDefault();
    status.textContent = form.dataset.busy;
  });
  window.addEventListener("pageshow", () => { status.textContent = ""; });
}
