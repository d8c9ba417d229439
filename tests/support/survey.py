"""Small boards made by hand, and slow measurements that share no code with the terrain's own."""

import math
from heapq import heappop, heappush

from rules.core.board import Block, Board, Floor, Ground, Ladder
from rules.core.board_generator import generate_board
from rules.core.boards import boards
from rules.core.geometry import Point, between
from rules.core.shapes import heading_of
from rules.core.terrain import Terrain

SLACK = 0.003
REAL_BOARDS = [*boards().values(), generate_board(1)]


def block(x, y, width, depth, height, name="wall", **more):
    return Block(name=name, look="wall", x=x, y=y, width=width, depth=depth, height=height, **more)


def floor(x, y, width, depth, z=3, name="gantry"):
    return Floor(name=name, x=x, y=y, width=width, depth=depth, z=z)


def patch(x, y, width, depth, going, name="sludge", **more):
    return Ground(name=name, look="sludge", going=going, x=x, y=y, width=width, depth=depth, **more)


def ladder(foot, head):
    return Ladder(foot=foot, head=head)


def terrain_with(*pieces, size=48):
    kinds = {"blocks": Block, "floors": Floor, "ladders": Ladder, "ground": Ground}
    parts = {name: tuple(p for p in pieces if isinstance(p, kind)) for name, kind in kinds.items()}
    return Terrain(Board(id="test", name="Test", width=size, depth=size, **parts))


def outside(piece, x, y):
    """How far a place is from a piece, as seen from above."""
    if piece.round:
        radius = piece.width / 2
        return max(0, math.hypot(x - piece.x - radius, y - piece.y - radius) - radius)
    dx = max(piece.x - x, 0, x - piece.x - piece.width)
    return math.hypot(dx, max(piece.y - y, 0, y - piece.y - piece.depth))


def top(piece):
    return piece.z + getattr(piece, "height", 0)


def touched(board, point, radius=0.5 - SLACK):
    """The blocks and floors that a model overlaps."""
    x, y, z = point
    return [
        piece
        for piece in (*board.blocks, *board.floors)
        if piece.z < z + 1.5 - SLACK and top(piece) > z + SLACK and outside(piece, x, y) < radius
    ]


def surfaces_at(board, x, y, slack=SLACK):
    pieces = (*board.floors, *(piece for piece in board.blocks if piece.roof))
    return [0, *(top(piece) for piece in pieces if outside(piece, x, y) <= slack)]


def in_pit(board, point):
    pits = (ground for ground in board.ground if ground.going == "impassable")
    return point.z == 0 and any(outside(pit, point.x, point.y) < 0.5 - SLACK for pit in pits)


def on_board(board, point):
    return min(point.x, point.y, board.width - point.x, board.depth - point.y) >= 0.5 - SLACK


def can_stand(board, point):
    supported = any(abs(z - point.z) < SLACK for z in surfaces_at(board, point.x, point.y))
    return on_board(board, point) and supported and not touched(board, point) and not in_pit(board, point)


def rate_at(board, point):
    rates = {"difficult": 2, "very-difficult": 4, "impassable": 1}
    return max([1, *(rates[g.going] for g in board.ground if outside(g, point.x, point.y) == 0)])


def points_along(a, b, stride=0.1):
    count = max(1, math.ceil(math.dist(a, b) / stride))
    return [between(a, b, (index + 0.5) / count) for index in range(count)]


def random_place(board, random):
    while True:
        x, y = random.uniform(0, board.width), random.uniform(0, board.depth)
        point = Point(x, y, max(surfaces_at(board, x, y)) if random.random() < 0.7 else 0)
        if can_stand(board, point) and not touched(board, point, 0.5):
            return point


def grid_costs(board, start, avoid=(), stride=0.25):
    """Walking costs at the start's height over a fine grid, in 16 directions. Every block is a wall."""
    size = round(board.width / stride)
    rates = {}
    for i in range(size):
        for j in range(size):
            point = Point(i * stride, j * stride, start.z)
            if can_stand(board, point) and all(math.dist(point, enemy) >= 1 for enemy in avoid):
                rates[i, j] = rate_at(board, point) if start.z == 0 else 1
    moves = [(i, j) for i in range(-2, 3) for j in range(-2, 3) if math.gcd(i, j) == 1]
    costs, queue = {}, [(0.0, round(start.x / stride), round(start.y / stride))]
    while queue:
        cost, i, j = heappop(queue)
        if (i, j) in costs:
            continue
        costs[i, j] = cost
        for di, dj in moves:
            passed = [(i + di, j + dj), (i + di // 2, j + dj // 2), (i - (-di // 2), j - (-dj // 2))]
            if passed[0] not in costs and all(cell in rates for cell in passed):
                rate = (rates[i, j] + rates[passed[0]]) / 2
                heappush(queue, (cost + math.hypot(di, dj) * stride * rate, *passed[0]))
    return {Point(i * stride, j * stride, start.z): cost for (i, j), cost in costs.items()}


def clear_line(terrain, a, b):
    """Whether one ray passes no block or floor. It may start on, end on or skim a top or an underside."""
    ux, uy, length = heading_of(a.x, a.y, b.x, b.y)
    for solid in terrain.solids.along(a.x, a.y, b.x, b.y):
        if span := solid.clip(a.x, a.y, ux, uy, length, 0.0):
            if length and (span[1] < 1e-9 or span[0] > length - 1e-9):
                continue
            shares = (span[0] / length, span[1] / length) if length else (0.0, 1.0)
            low, high = sorted(a.z + (b.z - a.z) * share for share in shares)
            if low < solid.top - 1e-9 and high > solid.bottom + 1e-9:
                return False
    return True
