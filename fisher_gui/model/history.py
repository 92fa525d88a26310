"""Undo and redo, as a list of the projects that there have been."""

from dataclasses import replace

from fisher_gui.model.project import Project

# Versions share the arrays that they don't change, so at lab size this is tens of thousands of steps.
MAX_BYTES = 512 * 2**20


def _new_bytes(project: Project, previous: Project) -> int:
    shared = _array_sizes(previous)
    return sum(size for identity, size in _array_sizes(project).items() if identity not in shared)


def _array_sizes(project: Project) -> dict[int, int]:
    sets = {sample_set for experiment in project.experiments for sample_set in experiment.sets}
    return {id(array): array.nbytes for sample_set in sets for array in sample_set.arrays}


class History:
    def __init__(self, project: Project) -> None:
        self.project = project
        self._edited = project.open  # the experiment that the last step left open
        self._past: list[tuple[Project, int]] = []  # each with the bytes that only it keeps alive
        self._future: list[Project] = []
        self._bytes = 0

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def push(self, project: Project) -> None:
        self._future.clear()
        self._advance(project)

    def open_experiment(self, index: int) -> None:
        """Looking at another experiment is no step."""
        self.project = replace(self.project, open=index)

    def amend(self, project: Project) -> None:
        self.project = project

    def undo(self) -> None:
        self._future.append(replace(self.project, open=self._edited))
        self.project, size = self._past.pop()
        self._edited = self.project.open
        self._bytes -= size

    def redo(self) -> None:
        self._advance(self._future.pop())

    def _advance(self, project: Project) -> None:
        size = _new_bytes(self.project, project)
        self._past.append((self.project, size))
        self._bytes += size
        self.project, self._edited = project, project.open
        while self._bytes > MAX_BYTES and len(self._past) > 1:
            self._bytes -= self._past.pop(0)[1]
