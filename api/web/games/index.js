// A game is a folder that exports its screens, its card on the home page and its leaderboards.

import * as categories from "./categories/index.js";
import * as party from "./party/index.js";
import * as syncThink from "./sync-think/index.js";
import * as thinklink from "./thinklink/index.js";

export const games = [thinklink, party, syncThink, categories];
