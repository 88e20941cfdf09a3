"""A queue in which no client can crowd out another."""

from collections import deque
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Client(NamedTuple):
    address: str
    name: str = ""
    """Its own choice, so it only tells apart those who share an address."""


class FairQueue(Generic[T]):
    """Addresses take turns, and so do the names at each."""

    def __init__(self) -> None:
        self._waiting: dict[str, dict[str, deque[T]]] = {}

    def __len__(self) -> int:
        return sum(map(self._count_at, self._waiting))

    def add(self, client: Client, item: T) -> None:
        self._waiting.setdefault(client.address, {}).setdefault(client.name, deque()).append(item)

    def take(self) -> T:
        address = next(iter(self._waiting))
        names = self._waiting[address] = self._waiting.pop(address)
        name = next(iter(names))
        names[name] = names.pop(name)
        return self._removed(Client(address, name), names[name].popleft())

    def make_room_for(self, client: Client) -> T | None:
        """Removes the newest item of whoever has the most, unless that would leave them with fewer than this client."""
        address = max(self._waiting, key=self._count_at, default=client.address)
        if self._count_at(address) <= self._count_at(client.address) + 1:
            address = client.address
        names = self._waiting.get(address, {})
        name = max(names, key=lambda name: len(names[name]), default=None)
        if name is None or (address == client.address and len(names[name]) <= len(names.get(client.name, ())) + 1):
            return None
        return self._removed(Client(address, name), names[name].pop())

    def _count_at(self, address: str) -> int:
        return sum(map(len, self._waiting.get(address, {}).values()))

    def _removed(self, client: Client, item: T) -> T:
        names = self._waiting[client.address]
        if not names[client.name]:
            del names[client.name]
        if not names:
            del self._waiting[client.address]
        return item
