// Another sheet, encoding or header gives other columns, so the file is read again at once.
// Arrow keys change a closed list at every press, so keyboard users get the button instead.

const readAgain = document.querySelector("button[name=read]");

for (const list of readAgain.closest(".settings").querySelectorAll("select")) {
  let isByKeyboard = false;
  list.addEventListener("keydown", () => (isByKeyboard = true));
  list.addEventListener("pointerdown", () => (isByKeyboard = false));
  list.addEventListener("change", () => isByKeyboard || readAgain.click());
}
