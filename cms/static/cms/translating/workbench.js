import { openDesk } from "../writing/desk.js";

openDesk(document.querySelector(".desk"));
