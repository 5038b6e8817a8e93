// Says why a page that was opened from disk does not start. It is no module, since
// a browser would not load one from there.
if (location.protocol === "file:") {
  const message = document.createElement("p");
  message.id = "unserved";
  message.setAttribute("role", "alert");
  message.textContent = "This page must be served: a browser will not run it from a file. Upload the whole exported folder to a " +
    "web host, or run \"python3 -m http.server --bind 127.0.0.1\" in it and open http://127.0.0.1:8000.";
  document.body.replaceChildren(message);
}
