// The addresses that the page has shown, for undo and redo. They outlast a reload.

const KEY = "truthlink-history";
const MOST = 500;

/** @type {{addresses: string[], at: number}} */
let trail = { addresses: [], at: -1 };
try {
  trail = JSON.parse(sessionStorage.getItem(KEY) ?? "null") ?? trail;
} catch {
  // With storage turned off, only the address outlasts a reload.
}

addEventListener("pagehide", () => sessionStorage.setItem(KEY, JSON.stringify(trail)));

/** @param {string} address */
export function record(address) {
  if (trail.addresses[trail.at] === address) return;
  const addresses = [...trail.addresses.slice(0, trail.at + 1), address].slice(-MOST);
  trail = { addresses, at: addresses.length - 1 };
}

/**
 * @param {number} by -1 for the address before, and 1 for the one after.
 * @returns {string | undefined}
 */
export function peek(by) {
  return trail.addresses[trail.at + by];
}

/** @param {number} by */
export function move(by) {
  trail.at += by;
}
