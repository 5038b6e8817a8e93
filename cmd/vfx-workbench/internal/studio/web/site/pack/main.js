// Starts the layout editor. Each module wires up its own part of the page.
import "./add.js";
import "./gestures.js";
import "./keys.js";
import "./list.js";
import "./options.js";
import "./panel.js";
import "./tabs.js";
import "./toolbar.js";
import { act } from "./editor.js";

act({ op: "view" });
