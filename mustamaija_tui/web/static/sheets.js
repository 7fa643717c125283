// Opens and closes the sheets. While one is open, the browser's history has an extra entry, so that
// Back closes the sheet and does not leave the page.

const openedSheet = () => document.querySelector("dialog[open]");

function openSheet(name) {
  closeSheet();
  byId(name).closest("dialog").showModal();
  if (!history.state) history.pushState("sheet", "");
}

function closeSheet() {
  openedSheet()?.close();
}

// Removes the extra entry once no sheet is open. Otherwise the next Back would do nothing.
function dropSheetFromHistory() {
  if (history.state && !openedSheet()) history.back();
}

addEventListener("popstate", closeSheet);
addEventListener("close", dropSheetFromHistory, true);
addEventListener("load", dropSheetFromHistory); // The page may have been reloaded under a sheet.
