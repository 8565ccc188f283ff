import fc from "fast-check";

fc.configureGlobal({ seed: 185, numRuns: 200 });
