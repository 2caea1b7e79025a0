// Each type of play, with the module that draws it.

export * as BenchPlay from "./bench.js";
export * as BridgePlay from "./bridge.js";
export * as CoalitionPlay from "./coalition.js";
export * as HeistPlay from "./heist/room.js";
export * as HiddenPlay from "./hidden.js";
export * as InversePlay from "./inverse.js";
export * as MisfitPlay from "./misfit.js";
export * as PilePlay from "./pile.js";
export * as StretchPlay from "./stretch.js";
export * as ThreadedPlay from "./threaded.js";
