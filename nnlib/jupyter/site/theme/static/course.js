// For someone who has been here before, the front page's button says where it leads.
addEventListener("DOMContentLoaded", () => {
  const start = document.getElementById("start");
  if (start && localStorage.getItem(`nnlib place ${new URL("..", start.href).pathname}`))
    start.textContent = "▶ Continue where you left off";
});
