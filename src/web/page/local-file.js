// A browser runs no module of a page that is opened as a file, so this plain script says what to do.

if (location.protocol === "file:") {
  const advice = "The board cannot start from a file. Put its folder on a web server, or run python3 -m http.server there and open http://localhost:8000.";
  document.getElementById("link-text")?.append(advice);
  document.getElementById("link")?.removeAttribute("hidden");
}
