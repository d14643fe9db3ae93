// The sheet's Print button.

import { element } from "/static/js/dom.js";

element("#print").addEventListener("click", () => print());
