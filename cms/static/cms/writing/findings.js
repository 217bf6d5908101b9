// The findings under the preview.

function notice(level, message) {
  const element = document.createElement("p");
  element.className = `notice ${level}`;
  element.textContent = message;
  return element;
}

export function showFindings(form, findings) {
  const notices = findings.map(({ level, message }) => notice(level, message));
  if (!notices.length) notices.push(notice("good", gettext("The checks find nothing wrong.")));
  const list = form.querySelector(".findings");
  // Replacing equal findings would make a screen reader repeat them at every key.
  if (list.textContent !== notices.map((element) => element.textContent).join("")) {
    list.replaceChildren(...notices);
  }
}
