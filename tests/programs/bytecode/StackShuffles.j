; Every form of dup and swap before a pause, and values left on the stack at a return.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    iconst_1
    invokestatic probe/Program/p(I)I
    ldc "a"
    swap
    dup_x1
    invokestatic probe/Program/p()V
    i2l
    invokestatic probe/Program/log(J)V
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    i2l
    invokestatic probe/Program/log(J)V
    ldc2_w 2
    invokestatic probe/Program/p(J)J
    ldc "b"
    dup_x2
    invokestatic probe/Program/p()V
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    invokestatic probe/Program/log(J)V
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    fconst_2
    iconst_3
    invokestatic probe/Program/p(I)I
    ldc "c"
    dup2_x1
    invokestatic probe/Program/p()V
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    i2l
    invokestatic probe/Program/log(J)V
    f2d
    invokestatic probe/Program/log(D)V
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    i2l
    invokestatic probe/Program/log(J)V
    dconst_1
    ldc2_w 4
    invokestatic probe/Program/p(J)J
    dup2_x2
    invokestatic probe/Program/p()V
    invokestatic probe/Program/log(J)V
    invokestatic probe/Program/log(D)V
    invokestatic probe/Program/log(J)V
    ldc2_w 5
    aconst_null
    iconst_5
    invokestatic probe/Program/p(I)I
    dup2_x2
    invokestatic probe/Program/p()V
    pop2
    invokestatic probe/Program/log(J)V
    dup2
    invokestatic probe/Program/p()V
    i2l
    invokestatic probe/Program/log(J)V
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    i2l
    invokestatic probe/Program/log(J)V
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    invokestatic StackShuffles/untidy()J
    invokestatic probe/Program/log(J)V
    return
.end method

.method static untidy()J
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 0
    ldc "left"
    dconst_0
    ldc2_w 6
    invokestatic probe/Program/p(J)J
    lreturn
.end method
