for (const trace of document.querySelectorAll('.trace')) {
  const part = name => trace.querySelector(name);
  const steps = [...trace.querySelectorAll('.step')], chart = part('.chart');
  const slider = part('input'), last = steps.length - 1;
  const atoms = index => steps[index].dataset.state.split(' | ');
  let at = 0;
  function show(index, scrolls = true) {
    steps[at].classList.remove('now');
    slider.value = at = Math.max(0, Math.min(last, index));
    const step = steps[at], old = new Set(atoms(Math.max(0, at - 1)));
    step.classList.add('now');
    part('.where').textContent =
        `Step ${step.dataset.step} of ${steps[last].dataset.step}`;
    part('.heading').textContent = step.dataset.heading;
    part('.rule').replaceChildren(
        ...(part('.rules').children[step.dataset.rule]?.cloneNode(true).childNodes ?? []));
    part('.state').replaceChildren();
    for (const atom of atoms(at)) {
      const line = document.createElement(old.has(atom) ? 'span' : 'mark');
      line.textContent = atom;
      part('.state').append(line, '\n');
    }
    const row = step.getBoundingClientRect(), view = chart.getBoundingClientRect();
    if (scrolls && (row.top < view.top + 30 || row.bottom > view.bottom))
      chart.scrollTop += row.top - view.top - view.height / 2;
  }
  const keys = {Home: () => 0, End: () => last, ArrowLeft: () => at - 1,
                ArrowRight: () => at + 1, ArrowUp: () => at - 1, ArrowDown: () => at + 1};
  for (const button of trace.querySelectorAll('button'))
    button.onclick = () => show(keys[button.value]());
  trace.onkeydown = event => {
    if (event.key in keys && !event.altKey) {
      event.preventDefault();
      show(keys[event.key]());
    }
  };
  steps.forEach((step, index) => step.onclick = () => show(index, false));
  slider.max = last;
  slider.oninput = () => show(+slider.value);
  part('.panel').hidden = false;
  show(last);
}
