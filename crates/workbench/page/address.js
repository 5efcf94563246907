// Writes the browser's address.

/** In milliseconds. WebKit throws if an address is changed 100 times in 30 seconds. */
const PAUSE = 350;

/** @type {string | null} */
let waiting = null;
let isPausing = false;

/** @param {string} address The part after `#`, or nothing. */
export function showAddress(address) {
  waiting = address;
  if (!isPausing) write();
}

function write() {
  isPausing = waiting !== null;
  if (!isPausing) return;
  history.replaceState(null, "", waiting ? `#${waiting}` : location.pathname + location.search);
  waiting = null;
  setTimeout(write, PAUSE);
}
