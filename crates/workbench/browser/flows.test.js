// Every flow, in one process, so that they share a browser.

import "./flows/playing.js";
import "./flows/keeping.js";
import "./flows/entering.js";
import "./flows/logic.js";
import "./flows/searching.js";
import "./flows/explaining.js";
import "./flows/solving.js";
import "./flows/sharing.js";
import "./flows/variants.js";
import "./flows/phone.js";
