// The one thing that a saved take-home page does.
document.getElementById("print").addEventListener("click", () => window.print());
