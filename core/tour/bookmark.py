"""Where the user was before the tour."""

from core.workspace.listing import Listing
from core.workspace.training import Trainer


class Bookmark:
    """The document keeps its own edits, parses and sentence. This holds what showing another one resets."""

    def __init__(self, listing: Listing, trainer: Trainer) -> None:
        self.listing, self.trainer, space = listing, trainer, listing.workspace
        self.document, self.word, self.scoring = space.document, space.word, space.scoring
        self.representation, self.compared = space.representation, space.compared
        self.filter, self.setup, self.following = listing.filter, trainer.setup, trainer.following

    def go_back(self) -> None:
        space, index = self.listing.workspace, self.document.index
        space.scoring = self.scoring  # its parses were scored that way
        space.show_document(self.document, self.representation)
        self.listing.set_filter(self.filter)
        self.trainer.setup = self.setup
        self.trainer.set_following(self.following)
        space.compare_with(self.compared)
        space.go_to(index, self.word)
