import django.db.models.deletion
import play.models.game
import play.models.room
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('decks', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Evening',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('key', models.TextField(unique=True)),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='Game',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('deck_name', models.TextField()),
                ('language', models.CharField(max_length=35)),
                ('without_tags', models.JSONField(default=list)),
                ('setup', models.JSONField()),
                ('seed', models.CharField(max_length=200)),
                ('pass_device', models.BooleanField(default=False)),
                ('screen_token', models.CharField(default=play.models.game.new_token, max_length=32, unique=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('updated_at', models.DateTimeField(auto_now=True)),
                ('version', models.PositiveIntegerField(default=0)),
                ('depth', models.PositiveIntegerField(default=0)),
                ('revision', models.PositiveIntegerField(default=0)),
                ('finished', models.BooleanField(default=False)),
                ('state', models.JSONField(null=True)),
                ('stage', models.JSONField(default=dict)),
                ('deck', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='decks.deck')),
                ('edition', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='decks.edition')),
                ('evening', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='games', to='play.evening')),
                ('referee', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('rematch_of', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='rematch', to='play.game')),
            ],
            options={
                'verbose_name': 'game',
                'verbose_name_plural': 'games',
                'ordering': ('-id',),
            },
        ),
        migrations.CreateModel(
            name='Room',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('code', models.CharField(default=play.models.room.new_code, max_length=6, unique=True)),
                ('token', models.CharField(default=play.models.game.new_token, max_length=32, unique=True)),
                ('is_open', models.BooleanField(default=True)),
                ('game', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='room', to='play.game')),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='Event',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('version', models.PositiveIntegerField()),
                ('depth', models.PositiveIntegerField()),
                ('nonce', models.CharField(max_length=200)),
                ('type', models.CharField(max_length=20)),
                ('data', models.JSONField(default=dict)),
                ('checkpoint', models.JSONField(null=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='events', to='play.game')),
            ],
            options={
                'ordering': ('version',),
                'default_permissions': (),
                'indexes': [models.Index(fields=['game', 'depth'], name='event_by_depth')],
                'constraints': [models.UniqueConstraint(fields=('game', 'version'), name='one_event_per_version'), models.UniqueConstraint(fields=('game', 'nonce'), name='one_event_per_nonce')],
            },
        ),
        migrations.CreateModel(
            name='Mark',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('depth', models.PositiveIntegerField()),
                ('code', models.TextField()),
                ('kind', models.CharField(choices=[('drawn', 'Drawn'), ('right', 'Right'), ('wrong', 'Wrong'), ('played', 'Played'), ('refused', 'Refused'), ('skipped', 'Skipped'), ('disputed', 'Disputed')], max_length=10)),
                ('deck', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='decks.deck')),
                ('game', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='marks', to='play.game')),
            ],
            options={
                'default_permissions': (),
                'indexes': [models.Index(fields=['game', 'depth'], name='mark_by_depth'), models.Index(fields=['deck', 'code'], name='mark_by_card')],
            },
        ),
        migrations.CreateModel(
            name='Phone',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seat', models.PositiveSmallIntegerField()),
                ('token', models.CharField(default=play.models.game.new_token, max_length=32, unique=True)),
                ('device', models.CharField(max_length=32)),
                ('joined_in_round', models.PositiveIntegerField()),
                ('inherited', models.JSONField(default=list)),
                ('released_in_round', models.PositiveIntegerField(null=True)),
                ('game', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='phones', to='play.game')),
            ],
            options={
                'default_permissions': (),
                'constraints': [models.UniqueConstraint(condition=models.Q(('released_in_round', None)), fields=('game', 'seat'), name='one_phone_per_seat')],
            },
        ),
    ]
