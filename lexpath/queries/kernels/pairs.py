"""The exact cheapest path between two sets of nodes, in whichever direction is cheaper.

Four searches share one best cost: forward and backward, for each direction. Search s follows rows
of side s % 2, and meets search s ^ 1.

A search's events are runs of edges, not nodes. A run is scanned when the search reaches its
midpoint, so its key is 2 * distance + cost. Once two partners' keys add up to twice the best cost,
every edge of a cheaper path would have been scanned by one of them. A hub's costly edges are
therefore seldom read. Nor are the rows of the nodes that a scan labels, until a second event opens
the run, at the earliest key that any of them could need.

A label is base + 2 * distance, and 1 more until its node is opened. `base` falls with each pair, so
old labels read as out of reach and need no clearing.
"""

from lexpath.graph.adjacency import COST, END, HEADER, NO_RUN, ONWARD
from lexpath.runtime.compiler import Kernel, helper, prefetch
from lexpath.runtime.types import Array

SEARCHES = 4
TURN, EVENT_WORK = 1_000, 25  # in edges: a search's turn, and what an event costs beside its own
LINE = 16  # cells that the processor fetches at once
# A seed is a node, and the costs of leaving its term by it and of reaching its term from it.
SEED_SIZE = 3
KEEP_OUT = -1  # in place of a seed's costs: no path may use the node
BARRED = 0  # such a node's label. It is below every base, so no search can lower it
EVENT_SIZE = 3  # the next event in its bucket; 2 * run, + 1 to open it; the distance before the run
FULL = -1  # in place of a cost: `events` is too small
# The fields of `state`. The last two have a cell for each search.
LIMIT, SHIFT, TOP, BASE, USED, BEST, MEETING, BUCKET, WORK = 0, 1, 2, 3, 4, 5, 6, 8, 12
STATE_SIZE = 16


@Kernel
def pair_costs(
    rows: Array, cells: Array, labels: Array, buckets: Array, events: Array, state: Array,
    seeds: Array, seed_starts: Array, left: Array, right: Array, costs: Array,
) -> bool:  # fmt: skip
    """For each i, the cost between terms left[i] and right[i]. False if `events` is too small."""
    for i in range(len(costs)):
        a = (seed_starts[left[i]], seed_starts[left[i] + 1])
        b = (seed_starts[right[i]], seed_starts[right[i] + 1])
        best = _search(rows, cells, labels, buckets, events, state, seeds, a, b)
        if best == FULL:
            return False
        costs[i] = best >> 1
    return True


@Kernel
def pair_path(
    rows: Array, cells: Array, labels: Array, buckets: Array, events: Array, state: Array,
    relations: Array, seeds: Array, split: int, steps: Array,
) -> tuple[int, int]:  # fmt: skip
    """The path between seeds[:split] and seeds[split:]: 2 * cost + direction, and a length.

    Up to that length, `steps` gets the path's nodes, with a relation and a cost between each two.
    """
    a, b = (0, split), (split, len(seeds))
    best = _search(rows, cells, labels, buckets, events, state, seeds, a, b)
    if best == FULL or best >> 1 >= state[LIMIT]:
        return best, 0
    steps[0] = state[MEETING]
    middle = _trace(rows, cells, labels, state, relations, 2 * (best & 1), steps, 1)
    for place in range(middle // 2):  # that half was written from the meeting node backward
        steps[place], steps[middle - 1 - place] = steps[middle - 1 - place], steps[place]
    for place in range(1, middle, 3):
        steps[place], steps[place + 1] = steps[place + 1], steps[place]
    return best, _trace(rows, cells, labels, state, relations, 2 * (best & 1) + 1, steps, middle)


@helper
def _search(
    rows: Array, cells: Array, labels: Array, buckets: Array, events: Array, state: Array,
    seeds: Array, a: tuple[int, int], b: tuple[int, int],
) -> int:  # fmt: skip
    """2 * cost + direction, so that on a tie the path from a to b wins."""
    _reset(labels, buckets, state)
    _bar(labels, seeds, a, b, BARRED)
    for search in range(SEARCHES):
        first, last = a if search == 0 or search == 3 else b
        for seed in range(first, last, SEED_SIZE):
            _plant(rows, cells, labels, buckets, events, state, seeds, seed, search)
    while state[BEST] != FULL:
        search = _next_search(state)
        if search < 0:
            break
        _advance(rows, cells, labels, buckets, events, state, search)
    _bar(labels, seeds, a, b, state[TOP])
    return int(state[BEST])


@helper
def _reset(labels: Array, buckets: Array, state: Array) -> None:
    state[BASE] -= 2 * state[LIMIT] + 2
    if state[BASE] <= BARRED:
        top = state[TOP]
        for place in range(len(labels)):
            labels[place] = top
        state[BASE] = top - 2 * state[LIMIT] - 2
    for place in range(len(buckets)):
        buckets[place] = 0
    state[USED] = EVENT_SIZE
    state[BEST] = 2 * state[LIMIT]
    for search in range(SEARCHES):
        state[BUCKET + search] = state[WORK + search] = 0


@helper
def _bar(labels: Array, seeds: Array, a: tuple[int, int], b: tuple[int, int], label: int) -> None:
    for first, last in (a, b):
        for seed in range(first, last, SEED_SIZE):
            if seeds[seed + 1] == KEEP_OUT:
                for search in range(SEARCHES):
                    labels[SEARCHES * seeds[seed] + search] = label


@helper
def _plant(
    rows: Array, cells: Array, labels: Array, buckets: Array, events: Array, state: Array,
    seeds: Array, seed: int, search: int,
) -> None:  # fmt: skip
    node, distance = seeds[seed], seeds[seed + 1 + (search & 1)]
    label = state[BASE] + 2 * distance
    if distance < state[LIMIT] and label < labels[SEARCHES * node + search]:
        labels[SEARCHES * node + search] = label
        _meet(labels, state, search, node, distance)
        run = rows[2 * node + (search & 1)]
        _push(buckets, events, state, search, 2 * distance + cells[run + COST], 2 * run, distance)


@helper
def _next_search(state: Array) -> int:
    """The search that has done least, among those whose direction could still win."""
    chosen, least = -1, 0
    for search in range(SEARCHES):
        keys = (state[BUCKET + search] + state[BUCKET + (search ^ 1)]) << state[SHIFT]
        if keys + (search >> 1) < state[BEST] and (chosen < 0 or state[WORK + search] < least):
            chosen, least = search, state[WORK + search]
    return chosen


@helper
def _advance(
    rows: Array, cells: Array, labels: Array, buckets: Array, events: Array, state: Array,
    search: int,
) -> None:  # fmt: skip
    """Take a turn's worth of events from the lowest bucket, then move to the next that has any.

    The turn goes in stages, so that memory is fetching for one while another is at work.
    """
    width = len(buckets) // SEARCHES
    bucket, fresh = search * width + state[BUCKET + search], state[USED]
    work = scans = 0
    while buckets[bucket] and work < TURN:
        event = buckets[bucket]
        buckets[bucket] = events[event]
        run = events[event + 1] >> 1
        work += EVENT_WORK + cells[run + END] - run
        if events[event + 1] & 1:
            _open(rows, cells, labels, events, state, search, run, events[event + 2])
        else:
            prefetch(labels, SEARCHES * cells[run + HEADER])
            prefetch(cells, cells[run + END] + END)
            events[event], scans = scans, event
    opened = range(fresh, state[USED], EVENT_SIZE)
    while scans:
        event, scans = scans, events[scans]
        _scan(cells, labels, buckets, events, state, search, event)
    for event in opened:
        key = 2 * events[event + 2] + cells[(events[event + 1] >> 1) + COST]
        _file(buckets, events, state, search, key, event)
    while bucket < (search + 1) * width - 2 and not buckets[bucket]:
        bucket += 1
    state[BUCKET + search] = bucket - search * width
    state[WORK + search] += work


@helper
def _scan(
    cells: Array, labels: Array, buckets: Array, events: Array, state: Array,
    search: int, event: int,
) -> None:  # fmt: skip
    run, distance = events[event + 1] >> 1, events[event + 2]
    end, reached = cells[run + END], distance + cells[run + COST]
    if 2 * reached >= state[BEST]:
        return
    label = state[BASE] + 2 * reached + 1
    highest, nearest = 0, state[TOP]
    for place in range(run + HEADER, end):  # no branches, so that many reads are in flight at once
        own = SEARCHES * cells[place] + search
        highest = max(highest, labels[own])
        nearest = min(nearest, labels[own ^ 1])
        labels[own] = min(labels[own], label)
    if 2 * reached + nearest - state[BASE] <= state[BEST]:
        for place in range(run + HEADER, end):
            _meet(labels, state, search, cells[place], reached)
    key = 2 * reached + cells[run + ONWARD] + NO_RUN * (highest <= label)
    _push(buckets, events, state, search, key, 2 * run + 1, distance)
    events[event + 1] = 2 * end
    prefetch(cells, end + LINE)
    prefetch(cells, end + 2 * LINE)
    _file(buckets, events, state, search, 2 * distance + cells[end + COST], event)


@helper
def _open(
    rows: Array, cells: Array, labels: Array, events: Array, state: Array,
    search: int, run: int, distance: int,
) -> None:  # fmt: skip
    """Write an event for each node that this run was the best way to. The caller files them."""
    reached, event = distance + cells[run + COST], state[USED]
    label = state[BASE] + 2 * reached + 1
    if event + EVENT_SIZE * (cells[run + END] - run) > len(events):
        state[BEST] = FULL
        return
    for place in range(run + HEADER, cells[run + END]):
        node = cells[place]
        is_due = labels[SEARCHES * node + search] == label
        labels[SEARCHES * node + search] -= is_due
        first = rows[2 * node * is_due + (search & 1)]
        prefetch(cells, first)
        prefetch(cells, first + LINE - HEADER)
        events[event + 1], events[event + 2] = 2 * first, reached
        event += EVENT_SIZE * is_due
    state[USED] = event


@helper
def _meet(labels: Array, state: Array, search: int, node: int, distance: int) -> None:
    partner = labels[SEARCHES * node + (search ^ 1)]
    total = 2 * (distance + ((partner - state[BASE]) >> 1)) + (search >> 1)
    if partner != BARRED and total < state[BEST]:
        state[BEST] = total
        state[MEETING] = node


@helper
def _push(
    buckets: Array, events: Array, state: Array, search: int, key: int, what: int, distance: int
) -> None:
    event = state[USED]
    if event + EVENT_SIZE > len(events):
        state[BEST] = FULL
        return
    events[event + 1], events[event + 2] = what, distance
    state[USED] = event + EVENT_SIZE * _file(buckets, events, state, search, key, event)


@helper
def _file(buckets: Array, events: Array, state: Array, search: int, key: int, event: int) -> bool:
    """Put an event in its bucket. One that is too late to matter goes in the last, which is never
    read: that costs less than a branch."""
    matters = bool(key + (state[BUCKET + (search ^ 1)] << state[SHIFT]) < state[BEST])
    width = len(buckets) // SEARCHES
    bucket = search * width + min((key >> state[SHIFT]) + NO_RUN * (not matters), width - 1)
    events[event], buckets[bucket] = buckets[bucket], event
    return matters


@helper
def _trace(
    rows: Array, cells: Array, labels: Array, state: Array, relations: Array,
    search: int, steps: Array, length: int,
) -> int:  # fmt: skip
    """Walk from the meeting node to a seed, along edges whose cost is the fall in distance."""
    node = state[MEETING]
    distance = (labels[SEARCHES * node + search] - state[BASE]) >> 1
    run = rows[2 * node + (~search & 1)]
    while cells[run + COST] <= distance:
        cost, following = cells[run + COST], cells[run + END]
        for place in range(run + HEADER, cells[run + END]):
            if (labels[SEARCHES * cells[place] + search] - state[BASE]) >> 1 == distance - cost:
                steps[length], steps[length + 1] = relations[place], cost
                steps[length + 2] = cells[place]
                length += 3
                distance -= cost
                following = rows[2 * cells[place] + (~search & 1)]
                break
        run = following
    return length
