from rest_framework.routers import SimpleRouter

from play.api.views import GameViewSet

router = SimpleRouter()
router.register("games", GameViewSet, basename="game")

urlpatterns = router.urls
